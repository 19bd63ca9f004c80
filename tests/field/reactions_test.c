// Reactions against exact answers and the reference solver, and what holds at any rate.
#include <math.h>
#include <string.h>

#include "field/solvers.h"
#include "support/effects.h"

// A field's definition with its lists. It points into itself.
typedef struct flask {
    sil_field_def def;
    sil_species species[SIL_MAX_SPECIES];
    sil_reaction reactions[SIL_MAX_REACTIONS];
} flask;

// `initial` has a grid for each species. Nothing moves.
static void fill(flask *f, int width, int height, size_t species_count, const double *initial) {
    f->def = still_def(width, height, NULL);
    f->def.keeps_ledger = true;
    f->def.species = f->species;
    f->def.species_count = species_count;
    f->def.reactions = f->reactions;
    for (size_t s = 0; s < species_count; s++) {
        f->species[s] = sil_default_species(s);
        f->species[s].initial = initial + s * cell_count(&f->def);
    }
}

// A side has a letter for each molecule, such as "abb".
static void add(flask *f, const char *from, const char *to, double rate) {
    sil_reaction reaction = {.rate = rate};
    for (; *from != '\0'; from++) {
        reaction.from[*from - 'a']++;
    }
    for (; *to != '\0'; to++) {
        reaction.to[*to - 'a']++;
    }
    f->reactions[f->def.reaction_count++] = reaction;
}

static void step(sil_field *field) {
    sil_error why;
    sil_field_step(field);
    if (sil_field_has_stopped(field, &why)) {
        fail_msg("%s", why.message);
    }
}

static void run_cell(const flask *f, int ticks, double *result) {
    sil_field *const field = create_field(&f->def);
    for (int tick = 0; tick < ticks; tick++) {
        step(field);
    }
    for (size_t s = 0; s < f->def.species_count; s++) {
        result[s] = sil_field_get_species_cells(field, s)[0];
    }
    sil_destroy_field(field);
}

static void a_and_b_make_c_as_the_exact_answer_says(NO_STATE) {
    flask f;
    for (int i = 0; i <= 2 * 96; i++) {
        const double rate = pow(10, -6 + (i - i % 2) / 16.0);
        const double b0 = i % 2 ? 1 : 2;
        fill(&f, 1, 1, 3, (const double[]){1, b0, 0});
        add(&f, "ab", "c", rate);
        sil_field *const field = create_field(&f.def);
        for (int tick = 1; tick <= 20; tick++) {
            step(field);
            const double x = rate * tick;
            const double a = b0 == 1 ? 1 / (1 + x) : exp(-x) / (2 - exp(-x));
            assert_near(sil_field_get_species_mass(field, 0), a, 1e-4 * a + 1e-7);
            assert_near(sil_field_get_species_mass(field, 2), 1 - a, 2e-5 * (1 - a));
            assert_near(sil_field_get_species_mass(field, 1) + sil_field_get_species_mass(field, 2),
                        b0, 1e-14);
        }
        sil_destroy_field(field);
    }
}

// A rate of 2 is where the explicit method's plain estimate of its error is 0.
static void a_trace_grows_at_its_rate_beside_plenty(NO_STATE) {
    const double rates[] = {0.01, 0.3, 1, 2, 4, 12, 40, 1e3, 1e6};
    for (size_t i = 0; i < SIL_COUNT_OF(rates); i++) {
        for (int tiny = 0; tiny < 2; tiny++) {
            const double b0 = tiny ? 1e-30 : 1e-6;
            flask f;
            double result[2];
            fill(&f, 1, 1, 2, (const double[]){1 - b0, b0});
            add(&f, "ab", "bb", rates[i]);
            run_cell(&f, 1, result);
            const double b = b0 / (b0 + (1 - b0) * exp(-rates[i]));
            assert_near(result[1] / b, 1, tiny ? 3e-3 : 2e-4);
        }
    }
}

static void an_absent_catalyst_costs_no_sub_steps(NO_STATE) {
    flask f;
    double result[3];
    fill(&f, 1, 1, 3, (const double[]){1, 0, 0});
    add(&f, "ab", "bb", 1e9);
    add(&f, "a", "c", 3);
    run_cell(&f, 1, result);
    assert_near(result[0] / exp(-3), 1, 1e-4);
    assert_near(result[1], 0, 0);
}

static void a_feed_and_a_loss_reach_their_balance(NO_STATE) {
    for (int power = -6; power <= 9; power++) {
        const double rate = pow(10, power);
        flask f;
        double a;
        fill(&f, 1, 1, 1, &(double){0});
        add(&f, "", "a", 3 * rate);
        add(&f, "a", "", rate);
        run_cell(&f, 2, &a);
        assert_near(a / (-3 * expm1(-2 * rate)), 1, 1e-4);
    }
}

// The amounts in a chain of equal rates are those of a Poisson distribution.
static void a_chain_of_eight_starts_from_nothing(NO_STATE) {
    flask f;
    double result[8];
    fill(&f, 1, 1, 8, (const double[8]){1});
    for (int name = 'a'; name < 'h'; name++) {
        add(&f, (const char[]){(char)name, 0}, (const char[]){(char)(name + 1), 0}, 1.5);
    }
    run_cell(&f, 2, result);
    for (int s = 0; s < 7; s++) {
        assert_near(result[s] / (exp(-3) * pow(3, s) / tgamma(s + 1)), 1, 1e-4);
    }
}

// Robertson's stiff system at time 40. The digits are from 200,000 steps of the classical
// Runge-Kutta method, in Python.
static void robertsons_system_takes_one_long_tick(NO_STATE) {
    flask f;
    double result[3];
    fill(&f, 1, 1, 3, (const double[]){1, 0, 0});
    f.def.tick_duration = 40;
    add(&f, "a", "b", 0.04);
    add(&f, "bb", "bc", 3e7);
    add(&f, "bc", "ac", 1e4);
    run_cell(&f, 1, result);
    assert_near(result[0] / 0.7158271, 1, 1e-4);
    assert_near(result[1] / 9.185535e-6, 1, 1e-4);
    assert_near(result[0] + result[1] + result[2], 1, 1e-15);
}

static void a_fast_cycle_conserves_over_many_ticks(NO_STATE) {
    flask f;
    double result[4];
    fill(&f, 1, 1, 4, (const double[]){0.3, 0.3, 0.3, 0.1});
    add(&f, "a", "b", 1e6);
    add(&f, "b", "c", 1e6);
    add(&f, "c", "a", 1e6);
    add(&f, "d", "a", 1e-6);
    run_cell(&f, 3000, result);
    assert_near(result[0] + result[1] + result[2] + result[3], 1, 1e-12);
    assert_near(result[3] / (0.1 * exp(-3e-3)), 1, 1e-9);
}

static void assert_ledgers_close(const sil_field *field) {
    const sil_field_def def = sil_field_get_def(field);
    for (size_t s = 0; s < def.species_count; s++) {
        const double *const cells = sil_field_get_species_cells(field, s);
        for (size_t i = 0; i < cell_count(&def); i++) {
            assert_true(isfinite(cells[i]) && !signbit(cells[i]));
            assert_true(def.solid == NULL || def.solid[i] == 0 || cells[i] == 0);
        }
        const sil_ledger l = sil_field_get_species_ledger(field, s);
        assert_near(l.initial + l.deposited + l.reacted - l.decayed - l.outflow - l.removed, l.mass,
                    1e-10 * (l.initial + l.deposited + fabs(l.reacted)) + 1e-20);
    }
}

static void assert_stops(const flask *f, int ticks, const char *message) {
    sil_field *const field = create_field(&f->def);
    sil_error why;
    for (int tick = 0; tick < ticks; tick++) {
        assert_false(sil_field_has_stopped(field, NULL));
        sil_field_step(field);
    }
    const double mass = sil_field_get_mass(field);
    sil_field_step(field);
    assert_true(sil_field_has_stopped(field, &why));
    assert_contains(why.message, message);
    assert_near(sil_field_get_mass(field), mass, 0);
    assert_ledgers_close(field);
    sil_field_clear(field);
    step(field);
    sil_destroy_field(field);
}

static void a_runaway_stops_and_names_the_reaction_and_the_tick(NO_STATE) {
    flask f;
    // a = 1 / (2.5 - t) in the last cell.
    fill(&f, 3, 1, 2, (const double[]){0.1, 0, 0.4, 1, 1, 1});
    add(&f, "b", "", 100);
    add(&f, "aa", "aaa", 1);
    assert_stops(&f, 3, "field.reactions[1] (2 a -> 3 a) ran away in tick 3, at column 2, row 0");
    // exp(50 t) passes 1e100 at t = 4.6.
    fill(&f, 1, 1, 1, &(double){1});
    add(&f, "a", "aa", 50);
    assert_stops(&f, 5, "field.reactions[0] (a -> 2 a) ran away in tick 5");
    fill(&f, 1, 1, 1, &(double){1e300});
    add(&f, "aaaaaaaa", "", 1e60);
    assert_stops(&f, 1, "field.reactions[0] (8 a -> nothing) ran away in tick 1");
}

static void a_fast_oscillation_stops_at_the_limit(NO_STATE) {
    flask f;
    fill(&f, 1, 1, 2, (const double[]){2, 1});
    add(&f, "a", "aa", 1e6);
    add(&f, "ab", "bb", 1e6);
    add(&f, "b", "", 1e6);
    assert_stops(&f, 1, "needed more than 10000 sub-steps in tick 1");
}

static void random_side(test_random *random, const flask *f, int count, char *side) {
    for (int i = 0; i < count; i++) {
        side[i] = (char)('a' + random_int(random, 0, (int)f->def.species_count - 1));
    }
    side[count] = '\0';
}

// Rates are within `decades` powers of ten of 1. With `weights`, each reaction conserves that sum.
static void add_random_reactions(flask *f, test_random *random, double decades,
                                 const int *weights) {
    const size_t wanted = (size_t)random_int(random, 1, 6);
    while (f->def.reaction_count < wanted) {
        char sides[2][5];
        int sums[2] = {0, 0};
        for (int i = 0; i < 2; i++) {
            random_side(random, f, random_int(random, 0, i == 0 ? 4 : 3), sides[i]);
            for (const char *name = sides[i]; weights != NULL && *name != '\0'; name++) {
                sums[i] += weights[*name - 'a'];
            }
        }
        if (sums[0] == sums[1] && strcmp(sides[0], sides[1]) != 0) {
            add(f, sides[0], sides[1], pow(10, random_between(random, -decades, decades)));
        }
    }
}

static void fill_at_random(flask *f, test_random *random, int width, int height, double *initial) {
    const int count = random_int(random, 3, SIL_MAX_SPECIES);
    for (int i = 0; i < count * width * height; i++) {
        const int kind = random_int(random, 0, 5);
        initial[i] = kind == 0   ? 0
                     : kind == 1 ? pow(10, random_between(random, -180, 0))
                                 : random_between(random, 0, 2);
    }
    fill(f, width, height, (size_t)count, initial);
}

static void stir(flask *f, test_random *random) {
    static const sil_region wall = {SIL_REGION_DISC, 0.5, 0.5, .radius = 0.6};
    f->def.walls = &wall;
    f->def.wall_count = 1;
    f->def.edges.right = SIL_EDGE_OPEN;
    f->def.climate = (sil_climate){.diffusion = 0.1, .decay = 0.01, .wind_x = 0.4};
    for (size_t s = 0; s < f->def.species_count; s++) {
        f->species[s].has_diffusion = random_int(random, 0, 1);
        f->species[s].diffusion = random_between(random, 0, 0.6);
    }
}

static void at_any_rate_no_cell_is_negative_and_the_ledgers_close(NO_STATE) {
    int runs = 0;
    int stops = 0;
    FOR_EACH_SEED(seed, 200) {
        test_random random = {seed};
        flask f;
        double initial[SIL_MAX_SPECIES * 8];
        fill_at_random(&f, &random, 4, 2, initial);
        add_random_reactions(&f, &random, 6, NULL);
        stir(&f, &random);
        sil_field *const field = create_field(&f.def);
        for (int tick = 0; tick < 4; tick++) {
            sil_field_deposit_species(field, 1, -1, 0, 0.3);
            sil_field_step(field);
            assert_ledgers_close(field);
        }
        sil_error why;
        runs++;
        if (sil_field_has_stopped(field, &why)) {
            assert_contains(why.message, "field.reactions[");
            assert_contains(why.message, " in tick ");
            stops++;
        }
        sil_destroy_field(field);
    }
    assert_true(stops <= runs / 10); // Few of these schemes can run away.
}

static void at_any_rate_what_the_counts_conserve_is_conserved(NO_STATE) {
    static const int weights[SIL_MAX_SPECIES] = {1, 2, 3, 1, 2, 1, 4, 1};
    FOR_EACH_SEED(seed, 200) {
        test_random random = {seed};
        flask f;
        double initial[SIL_MAX_SPECIES * 8];
        fill_at_random(&f, &random, 8, 1, initial);
        add_random_reactions(&f, &random, 6, weights);
        sil_field *const field = create_field(&f.def);
        for (int tick = 0; tick < 4; tick++) {
            step(field);
        }
        assert_ledgers_close(field);
        for (size_t i = 0; i < 8; i++) {
            double before = 0;
            double after = 0;
            for (size_t s = 0; s < f.def.species_count; s++) {
                before += weights[s] * initial[s * 8 + i];
                after += weights[s] * sil_field_get_species_cells(field, s)[i];
            }
            assert_near(after, before, 1e-12 * before);
        }
        sil_destroy_field(field);
    }
}

static void a_step_agrees_with_the_reference(NO_STATE) {
    static const int weights[SIL_MAX_SPECIES] = {1, 1, 2, 1, 2, 1, 3, 1};
    FOR_EACH_SEED(seed, 40) {
        test_random random = {seed};
        flask f;
        double initial[SIL_MAX_SPECIES * 8];
        double expected[SIL_MAX_SPECIES * 8];
        fill_at_random(&f, &random, 4, 2, initial);
        add_random_reactions(&f, &random, 1.5, weights);
        add(&f, "", "c", 0.1);
        stir(&f, &random);
        assert_true(sil_reference_transport(&f.def, expected, NULL));
        sil_field *const field = create_field(&f.def);
        step(field);
        for (size_t i = 0; i < f.def.species_count * 8; i++) {
            assert_near(sil_field_get_species_cells(field, i / 8)[i % 8], expected[i],
                        2e-4 * expected[i] + 1e-7);
        }
        sil_destroy_field(field);
    }
}

static void run_backwards(sil_task_fn *task, int task_count, void *context, void *user) {
    (void)user;
    for (int index = task_count - 1; index >= 0; index--) {
        task(index, index % 3, context);
    }
}

static void assert_same_bits_everywhere(flask *f) {
    sil_field *first = NULL;
    FOR_EACH_SIMD(simd) {
        f->def.host.simd_cap = simd;
        f->def.host.threads =
            first != NULL ? (sil_threads){run_backwards, 3, NULL} : (sil_threads){0};
        sil_field *const field = create_field(&f->def);
        set_flush_to_zero(first != NULL);
        sil_field_step(field);
        sil_field_step(field);
        set_flush_to_zero(flush_to_zero_is_asked_for());
        first = first != NULL ? first : field;
        for (size_t s = 0; s < f->def.species_count; s++) {
            assert_memory_equal(sil_field_get_species_cells(field, s),
                                sil_field_get_species_cells(first, s),
                                cell_count(&f->def) * sizeof(double));
            assert_near(sil_field_get_species_ledger(field, s).reacted,
                        sil_field_get_species_ledger(first, s).reacted, 0);
        }
        sil_error why[2] = {{.message = ""}, {.message = ""}};
        sil_field_has_stopped(first, &why[0]);
        sil_field_has_stopped(field, &why[1]);
        assert_string_equal(why[0].message, why[1].message);
        sil_destroy_field(field != first ? field : NULL);
    }
    sil_destroy_field(first);
}

static void vectors_and_flushing_change_no_bit(NO_STATE) {
    static double initial[SIL_MAX_SPECIES * 75];
    FOR_EACH_SEED(seed, 20) {
        test_random random = {seed};
        flask f;
        fill_at_random(&f, &random, 25, 3, initial);
        add_random_reactions(&f, &random, seed % 2 ? 1 : 6, NULL);
        if (seed % 3 == 0) {
            stir(&f, &random);
        }
        assert_same_bits_everywhere(&f);
    }
}

// Three parts, of which the last two each have a cell that runs away in the second tick.
static void the_order_of_the_threads_changes_no_bit(NO_STATE) {
    static double initial[101 * 99];
    test_random random = {1};
    for (size_t i = 0; i < SIL_COUNT_OF(initial); i++) {
        initial[i] = i == 5000 || i == 9000 ? 0.7 : random_between(&random, 0, 0.2);
    }
    flask f;
    fill(&f, 101, 99, 1, initial);
    add(&f, "aa", "aaa", 1);
    assert_same_bits_everywhere(&f);
    assert_stops(&f, 2, "in tick 2, at column 51, row 49");
}

TEST_MAIN(TEST(a_and_b_make_c_as_the_exact_answer_says),
          TEST(a_trace_grows_at_its_rate_beside_plenty),
          TEST(an_absent_catalyst_costs_no_sub_steps), TEST(a_feed_and_a_loss_reach_their_balance),
          TEST(a_chain_of_eight_starts_from_nothing), TEST(robertsons_system_takes_one_long_tick),
          TEST(a_fast_cycle_conserves_over_many_ticks),
          TEST(a_runaway_stops_and_names_the_reaction_and_the_tick),
          TEST(a_fast_oscillation_stops_at_the_limit),
          TEST(at_any_rate_no_cell_is_negative_and_the_ledgers_close),
          TEST(at_any_rate_what_the_counts_conserve_is_conserved),
          TEST(a_step_agrees_with_the_reference), TEST(vectors_and_flushing_change_no_bit),
          TEST(the_order_of_the_threads_changes_no_bit))
