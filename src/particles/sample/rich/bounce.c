// A step among colliders is a chain of straight legs, each from one contact towards the place where
// the particle would then end the step. Every leg is swept, and a particle moves in no other way,
// so it cannot pass through anything. A leg ends on a pair of floats, since that is what is stored.
#include "particles/sample/rich/bounce.h"

#include "particles/sample/basic/motion.h"

// A particle that is squeezed, or rattles in a narrow gap, gives up its step after so many.
enum { MOST_CONTACTS = 64 };

#define STEP_SECONDS (1.0 / SIL_WORLD_STEPS_PER_SECOND)

// Times are shares of the step.
typedef struct particle {
    sil_sweep_way way;
    // A leg is a chord of the true path. The velocities are those of that path, from `time` on.
    double time;
    sil_point velocity, end_velocity; // Its own, with the launch under a speed curve.
    sil_point launch, end_launch;
    sil_point pull, carry, leg_carry;
    double factor;
    double turn_a, turn_b;
    sil_point facing;
    double hits;
    bool has_touched, is_touching, is_stuck;
    sil_contact rest; // The last contact, if it did not rebound.
    bool has_rest;
} particle;

static sil_point pair_at(float (*states)[SIL_BLOCK_SIZE], int column, int lane) {
    return (sil_point){(double)states[column][lane], (double)states[column + 1][lane]};
}

static float stored(double value) {
    return fabs(value) < 1e-28 ? 0 : (float)(value > 1e30 ? 1e30 : value < -1e30 ? -1e30 : value);
}

static sil_vec2 stored_pair(sil_point pair) {
    return (sil_vec2){stored(pair.x), stored(pair.y)};
}

static void store_pair(float (*states)[SIL_BLOCK_SIZE], int column, int lane, sil_point pair) {
    states[column][lane] = stored(pair.x);
    states[column + 1][lane] = stored(pair.y);
}

static sil_point mix(sil_point from, sil_point to, double share) {
    return sil_point_along(from, sil_point_difference(to, from), share);
}

static double length_of(sil_point a) {
    return sqrt(sil_point_dot(a, a));
}

static double kept_within(double value, double least, double most) {
    return value > most ? most : value > least ? value : least;
}

static sil_point across(sil_point a, sil_point normal) {
    return sil_point_along(a, normal, -sil_point_dot(a, normal));
}

// The rest of the step without a collider. Returns the displacement.
static sil_point fly(const sil_plan *plan, particle *it) {
    const double seconds = (1 - it->time) * STEP_SECONDS;
    const drag at = drag_at(plan, seconds > 1e-12 ? (float)seconds : 0);
    it->end_velocity =
        sil_point_along(sil_point_times(it->velocity, (double)at.decay), it->pull, (double)at.f);
    it->end_launch = sil_point_times(it->launch, (double)at.decay);
    const sil_point own =
        sil_point_along(sil_point_times(it->velocity, (double)at.f), it->pull, (double)at.g);
    return sil_point_along(own, it->leg_carry, seconds);
}

static void start_particle(const sil_bounce_job *job, int lane, particle *it) {
    const sil_free_step *const step = job->free;
    const bool has_curve = job->columns > SIL_STATE_LAUNCH_X;
    const sil_point none = {0, 0};
    it->time = it->way.begin;
    it->factor = has_curve ? (double)step->factor[lane] : 0;
    it->launch = has_curve ? pair_at(job->before, SIL_STATE_LAUNCH_X, lane) : none;
    it->velocity =
        sil_point_along(pair_at(job->before, SIL_STATE_VX, lane), it->launch, it->factor);
    it->pull = (sil_point){(double)step->pull_x[lane], (double)step->pull_y[lane]};
    it->carry = it->leg_carry =
        job->columns > SIL_STATE_SHOWN_X
            ? (sil_point){(double)step->carry_x[lane], (double)step->carry_y[lane]}
            : none;
    it->facing = pair_at(job->before, SIL_STATE_TURN_A, lane);
    it->turn_a = it->facing.x;
    it->turn_b = it->facing.y;
    it->hits = fabs((double)job->before[SIL_STATE_HITS][lane]) - 1;
    it->has_touched = job->before[SIL_STATE_HITS][lane] < 0;
    it->is_touching = it->is_stuck = it->has_rest = false;
    fly(&job->track->plan, it);
}

// Moves the particle to the contact. The true path meets the surface a little later than its chord
// does, and a bounce that ignored this would gain or lose height. Returns where the true path then
// is, from the contact.
static sil_point reach_contact(particle *it, const sil_contact *contact) {
    const double share = contact->share;
    const double seconds = (1 - it->time) * STEP_SECONDS;
    const sil_point gain = sil_point_difference(it->end_velocity, it->velocity);
    const sil_point lag = sil_point_times(gain, -seconds * share * (1 - share) / 2);
    const sil_point whole =
        sil_point_sum(sil_point_along(it->velocity, gain, share), it->leg_carry);
    const sil_point closing = sil_point_difference(whole, contact->velocity);
    const double sinking = sil_point_dot(closing, contact->normal) * seconds;
    const double later =
        sinking < 0 ? kept_within(-sil_point_dot(lag, contact->normal) / sinking, -share, 1 - share)
                    : 0;
    it->way.from = mix(it->way.from, it->way.to, share);
    it->way.begin += (1 - it->way.begin) * share;
    it->time += (1 - it->time) * (share + later);
    it->velocity = sil_point_along(it->velocity, gain, share + later);
    it->launch = mix(it->launch, it->end_launch, share + later);
    return sinking < 0 ? sil_point_along(lag, whole, later * seconds) : (sil_point){0, 0};
}

static void slow_spin(particle *it, double age, double kept) {
    const double seconds = age / SIL_CLOCK_RATE + it->time * STEP_SECONDS;
    it->turn_a += it->turn_b * (1 - kept) * seconds;
    it->turn_b *= kept;
}

// Returns whether it leaves the surface. A rebound that would be over within two steps is dropped,
// which is how a particle comes to rest.
static bool rebound(const sil_collide *collide, particle *it, const sil_contact *contact,
                    bool is_hit) {
    const sil_point normal = contact->normal;
    const sil_point closing = sil_point_difference(it->velocity, contact->velocity);
    const double speed = -sil_point_dot(closing, normal);
    if (speed <= 0) {
        return false;
    }
    const double restitution = (double)sil_significant(collide->restitution);
    const double least = -sil_point_dot(it->pull, normal) * STEP_SECONDS;
    const double bounce = is_hit && restitution * speed > least ? restitution : 0;
    const double kept = is_hit ? 1 - (double)collide->grip : 1;
    it->velocity = sil_point_along(
        sil_point_along(contact->velocity, across(closing, normal), kept), normal, bounce * speed);
    it->launch = sil_point_along(sil_point_times(across(it->launch, normal), kept), normal,
                                 -bounce * sil_point_dot(it->launch, normal));
    return bounce > 0;
}

// For a particle that is pressed onto a surface: it loses its velocity into it, and friction takes
// a share of that from its velocity along it. `travel` is relative to the surface.
static sil_point slide(const sil_collide *collide, particle *it, const sil_contact *contact,
                       sil_point travel) {
    const sil_point normal = contact->normal;
    const double grip = (double)sil_significant(collide->grip);
    const sil_point closing = sil_point_difference(it->end_velocity, contact->velocity);
    const double inward = sil_point_dot(closing, normal);
    const double pressure = inward < 0 ? -inward : 0;
    const sil_point along = across(closing, normal);
    const double speed = length_of(along);
    it->is_stuck = grip > 0 && pressure > 0 && speed * (1 - grip) <= grip * pressure;
    const double lost = it->is_stuck               ? 1
                        : grip > 0 && pressure > 0 ? grip * pressure / ((1 - grip) * speed)
                                                   : 0;
    it->end_velocity = sil_point_along(sil_point_along(contact->velocity, along, 1 - lost), normal,
                                       inward + pressure);
    it->end_launch = sil_point_times(across(it->end_launch, normal), 1 - lost);
    const sil_point carry = it->leg_carry;
    it->leg_carry = sil_point_times(across(carry, normal), it->is_stuck ? 0 : 1 - grip);
    if (it->is_stuck) {
        return (sil_point){0, 0};
    }
    const double seconds = (1 - it->time) * STEP_SECONDS;
    const sil_point slowed = sil_point_along(across(travel, normal), along, -lost * seconds / 2);
    return sil_point_along(slowed, across(carry, normal), -grip * seconds);
}

// How far a leg must lead out of a surface, so that it ends about a skin away.
static double least_rise(const particle *it, const sil_contact *contact) {
    const double skin = it->way.skin;
    const double own = contact->gap < 0.75 * skin ? skin - contact->gap : 0;
    return own +
           sil_point_dot(contact->velocity, contact->normal) * (1 - it->way.begin) * STEP_SECONDS;
}

// The vector whose parts along two normals are as given.
static sil_point with_parts(sil_point a, double along_a, sil_point b, double along_b) {
    const double cross = a.x * b.y - a.y * b.x;
    return (sil_point){(along_a * b.y - along_b * a.y) / cross,
                       (along_b * a.x - along_a * b.x) / cross};
}

// In a corner, sliding along one surface leads into the other. The particle then stays with both.
static sil_point keep_in_corner(particle *it, const sil_contact *contact, sil_point travel) {
    const sil_contact *const other = &it->rest;
    const sil_point a = contact->normal;
    const sil_point b = other->normal;
    if (fabs(a.x * b.y - a.y * b.x) < 1e-3 || sil_point_dot(travel, b) >= least_rise(it, other)) {
        return travel;
    }
    it->end_velocity =
        with_parts(a, sil_point_dot(contact->velocity, a), b, sil_point_dot(other->velocity, b));
    it->end_launch = it->leg_carry = (sil_point){0, 0};
    it->is_stuck = true;
    return with_parts(a, least_rise(it, contact), b, least_rise(it, other));
}

static void start_leg(const sil_track *track, particle *it, const sil_contact *contact,
                      sil_point lag, bool is_hit) {
    const sil_collide *const collide = &track->desc.collide;
    const bool leaves = rebound(collide, it, contact, is_hit);
    it->leg_carry = it->carry;
    it->is_stuck = false;
    const sil_point shift = sil_point_times(contact->velocity, (1 - it->way.begin) * STEP_SECONDS);
    sil_point travel = sil_point_sum(lag, fly(&track->plan, it));
    if (!leaves && sil_point_dot(sil_point_difference(travel, shift), contact->normal) < 0) {
        travel =
            sil_point_sum(shift, slide(collide, it, contact, sil_point_difference(travel, shift)));
    }
    const double short_by = least_rise(it, contact) - sil_point_dot(travel, contact->normal);
    travel = sil_point_along(travel, contact->normal, short_by > 0 ? short_by : 0);
    if (!leaves && it->has_rest && contact->share == 0) {
        travel = keep_in_corner(it, contact, travel);
    }
    it->rest = *contact;
    it->has_rest = it->is_touching = it->has_touched = !leaves;
    const sil_vec2 end = stored_pair(sil_point_sum(it->way.from, travel));
    it->way.to = (sil_point){(double)end.x, (double)end.y};
}

// Gravity presses a resting particle onto the surface in every step. That is no hit.
static bool is_hit(const particle *it, const sil_contact *contact) {
    const sil_point closing = sil_point_difference(it->velocity, contact->velocity);
    const double speed = -sil_point_dot(closing, contact->normal);
    const double pressed = 1.5 * length_of(it->pull) * STEP_SECONDS + it->way.skin / STEP_SECONDS;
    if (speed > pressed) {
        return true;
    }
    // One that has just bounced is on its way out, however its leg is rounded.
    const double carried = speed - sil_point_dot(it->leg_carry, contact->normal);
    return !it->has_touched && (carried > 0 || sil_point_dot(it->pull, contact->normal) < 0) &&
           contact->edge != it->rest.edge;
}

// Returns the particle's age at the hit, which lies after the step's start and after its birth.
static double note_hit(sil_bounce_job *job, int lane, particle *it, const sil_contact *contact,
                       double age) {
    const double time = kept_within(it->time, 0, (double)job->free->until[lane]);
    const double counts = (double)(int64_t)(time * SIL_STEP_COUNTS + 0.5);
    const sil_hit hit = {
        .age = kept_within(age + counts, (age > 0 ? age : 0) + 1, age + SIL_STEP_COUNTS),
        .position = stored_pair(it->way.from),
        .velocity = stored_pair(sil_point_sum(it->velocity, it->leg_carry)),
        .normal = stored_pair(contact->normal),
        .collider = contact->entry->role == SIL_ROLE_OWN ? contact->entry->handle : 0};
    if (job->note_hit != NULL) {
        job->note_hit(&hit, lane, (uint32_t)it->hits, job->context);
    }
    it->hits += it->hits < 0x1p23;
    return hit.age;
}

static void face_along(particle *it, sil_point velocity) {
    if (fabs(velocity.x) + fabs(velocity.y) > (double)SIL_LEAST_FACING_SPEED) {
        it->facing = velocity;
    }
}

// Writes the state that the particle has at `share` of its leg.
static void finish(sil_bounce_job *job, int lane, particle *it, double share) {
    const sil_point launch = mix(it->launch, it->end_launch, share);
    const sil_point velocity =
        share < 1 ? mix(it->velocity, it->end_velocity, share) : it->end_velocity;
    const sil_point shown = sil_point_sum(velocity, it->leg_carry);
    store_pair(job->after, SIL_STATE_X, lane,
               share < 1 ? mix(it->way.from, it->way.to, share) : it->way.to);
    store_pair(job->after, SIL_STATE_VX, lane, sil_point_along(velocity, launch, -it->factor));
    if (job->columns > SIL_STATE_SHOWN_X) {
        store_pair(job->after, SIL_STATE_SHOWN_X, lane, shown);
    }
    if (job->columns > SIL_STATE_LAUNCH_X) {
        store_pair(job->after, SIL_STATE_LAUNCH_X, lane, launch);
    }
    if (!it->is_stuck) {
        face_along(it, it->is_touching ? sil_point_difference(shown, it->rest.velocity) : shown);
    }
    store_pair(job->after, SIL_STATE_TURN_A, lane,
               job->track->plan.faces_direction ? it->facing : (sil_point){it->turn_a, it->turn_b});
    job->after[SIL_STATE_HITS][lane] = (float)(it->is_touching ? -1 - it->hits : 1 + it->hits);
}

// As floats, its age at death must be above that at the step's start, or no update would see it
// die.
static void end_life(sil_bounce_job *job, int lane, particle *it, double age, double age_at_hit) {
    const float before = sil_counts_to_seconds(age);
    const float end = sil_counts_to_seconds(age_at_hit);
    it->way.to = it->way.from;
    it->end_velocity = it->velocity;
    it->end_launch = it->launch;
    it->is_touching = it->is_stuck = false;
    finish(job, lane, it, 1);
    job->after[SIL_STATE_END][lane] = end > before ? end : nextafterf(before, INFINITY);
}

// The particle goes back to where it began the step, and from there with the collider that it last
// met, if nothing is in that way. With a thinner skin, rounding does not count as in the way.
static void give_up(sil_bounce_job *job, int lane, particle *it, sil_point velocity) {
    sil_sweep_way *const way = &it->way;
    way->from = pair_at(job->before, SIL_STATE_X, lane);
    way->begin = (double)job->free->begin[lane];
    way->skin /= 8;
    const sil_vec2 end =
        stored_pair(sil_point_along(way->from, velocity, (1 - way->begin) * STEP_SECONDS));
    way->to = (sil_point){(double)end.x, (double)end.y};
    sil_contact contact;
    if (sil_find_contact(&job->sweeper, way, &contact)) {
        way->to = way->from;
    }
}

void sil_step_among_colliders(sil_bounce_job *job, int lane, double age) {
    const sil_free_step *const step = job->free;
    const sil_point start = pair_at(job->before, SIL_STATE_X, lane);
    const sil_point end = {(double)step->to_x[lane], (double)step->to_y[lane]};
    const double size = fabs(start.x) + fabs(start.y) + fabs(end.x) + fabs(end.y);
    particle it;
    it.way = (sil_sweep_way){start, end, (double)step->begin[lane], (double)step->radius[lane],
                             (double)SIL_LEAST_SKIN + (double)SIL_SKIN_SHARE * size};
    const double until = (double)step->until[lane];
    sil_contact contact;
    int count = 0;
    for (; sil_find_contact(&job->sweeper, &it.way, &contact) &&
           it.way.begin + (1 - it.way.begin) * contact.share <= until;
         count++) {
        if (count == 0) {
            start_particle(job, lane, &it);
            it.rest.edge = NULL;
        } else if (count == MOST_CONTACTS) {
            give_up(job, lane, &it, contact.velocity);
            break;
        }
        const sil_point lag = reach_contact(&it, &contact);
        const bool hits = job->track->desc.collide.kills || is_hit(&it, &contact);
        if (hits) {
            face_along(&it, sil_point_sum(it.velocity, it.leg_carry));
            const double age_at_hit = note_hit(job, lane, &it, &contact, age);
            if (job->track->desc.collide.kills) {
                end_life(job, lane, &it, age, age_at_hit);
                return;
            }
        }
        slow_spin(&it, age, 1 - (double)job->track->desc.collide.grip);
        start_leg(job->track, &it, &contact, lag, hits);
    }
    if (count > 0) {
        finish(job, lane, &it, until < 1 ? (until - it.way.begin) / (1 - it.way.begin) : 1);
    }
}
