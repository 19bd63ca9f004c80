// The one table of the descriptor's fields, in the order of a file. Defaults, files, `--set`,
// validation, snapshots, the editor's controls and the choice of a sampler all come from it.
//
//     ROW(member of sil_desc, its SIL_DESC_ type, (its default), unit, attributes)
//
// desc_fields.c defines the attributes. A field that is not at its default makes an emitter rich,
// unless its row says BASIC, DETAIL or UNSAMPLED. Each row goes under the heading in GROUP.
#define GROUP "Emitter"
ROW(name, NAME, (""), "", UNSAMPLED, HELP("What other emitters of the effect call this one"))
ROW(on_death, NAME, (""), "", HELP("Fires where and when each particle of the named emitter dies"))
ROW(follow, NAME, (""), "", HELP("Runs from each particle of the named emitter while that lives"))
ROW(on_hit, NAME, (""), "",
    HELP("Fires where a particle of the named emitter hits a collider, about the normal"))
ROW(max_hits, UINT32, (4), "", LIMITS(1, SIL_MAX_HITS), DETAIL,
    HELP("It does so for this many hits of each particle"))
ROW(prop, BOOL, (false), "", UNSAMPLED,
    HELP("It draws an object, such as a fire's logs: never thinned, and a game can leave it out"))
#undef GROUP
#define GROUP "Emission"
ROW(simulation_space, CHOICE, (SIL_SPACE_LOCAL), "", CHOICES(spaces), BASIC, LISTED,
    HELP("Whether living particles follow the emitter or stay where they were born"))
ROW(emission, EMISSION, ({.mode = SIL_EMISSION_CONTINUOUS, .rate = 10}), "",
    ABOVE_ZERO(SIL_CLOCK_RATE), BASIC, LISTED,
    HELP("A burst of particles at once, a rate a second, or a number for each unit travelled"))
ROW(prewarm, BOOL, (false), "", BASIC, LISTED,
    HELP("A continuous effect starts as if already running"))
ROW(auto_disable_when_finished, BOOL, (false), "", BASIC, LISTED,
    HELP("An effect that ends disables its system once the longest lifetime has passed"))
ROW(lifetime, RANGE, ({1, 1}), "s", ABOVE_ZERO(LONGEST_LIFE), BASIC, LISTED,
    HELP("How long a particle lives"))
#undef GROUP
#define GROUP "Timing"
ROW(particles_per_wave, UINT32, (1), "", LIMITS(1, SIL_MAX_SLOTS),
    HELP("Continuous births come this many at once, at the same rate in all"))
ROW(delay_seconds, DOUBLE, (0), "s", LIMITS(0, LONGEST_LIFE),
    HELP("The schedule starts this much later"))
ROW(duration_seconds, DOUBLE, (0), "s", LIMITS(0, LONGEST_LIFE), BASIC,
    HELP("Births end this long after the delay; 0 is never"))
ROW(repeat.interval_seconds, DOUBLE, (0), "s", LIMITS(0, LONGEST_LIFE),
    HELP("A burst fires again at this interval; 0 is a single burst"))
ROW(repeat.count, UINT32, (0), "", LIMITS(0, UINT32_MAX), DETAIL,
    HELP("How many times it fires in all; 0 is without end"))
ROW(loop_seconds, DOUBLE, (0), "s", LIMITS(0, LONGEST_LIFE),
    HELP("The effect repeats exactly with this period; 0 is no loop"))
#undef GROUP
#define GROUP "Spawn"
ROW(spawn_offset, VEC2, ({0, 0}), "units", ANY_SIGN, BASIC, LISTED,
    HELP("The centre of the spawn area, from the emitter"))
ROW(spawn_rect_size, VEC2, ({0, 0}), "units", NOT_NEGATIVE, BASIC, LISTED,
    HELP("Full width and height of the rectangle that particles are born in"))
ROW(spawn_position_radius, FLOAT, (0), "units", NOT_NEGATIVE, BASIC, LISTED,
    HELP("Radius of a disc, added to the rectangle, that particles are born in"))
#undef GROUP
#define GROUP "Shape"
ROW(shape.type, CHOICE, (SIL_SHAPE_NONE), "", CHOICES(shapes),
    HELP("An outline or an image that particles are born on, added to the spawn area"))
ROW(shape.radius, RANGE, ({1, 1}), "units", NOT_NEGATIVE, DETAIL, HELP("Of a ring or an arc"))
ROW(shape.arc_degrees, RANGE, ({0, 180}), "degrees", LIMITS(-720, 720), DETAIL,
    HELP("Where an arc starts and ends"))
ROW(shape.points, POINTS, ({0}), "units", ANY_SIGN, DETAIL,
    HELP("The points of a line, or the corners of a polygon"))
ROW(shape.evenly_spaced, BOOL, (false), "", DETAIL,
    HELP("Births take evenly spaced places in turn, instead of random ones"))
ROW(shape.places, UINT32, (0), "", LIMITS(0, SIL_MAX_SLOTS), DETAIL,
    HELP("How many such places; 0 is the particles of a burst or a wave, or else the slots"))
ROW(shape.launch, CHOICE, (SIL_LAUNCH_DIRECTION), "", CHOICES(launches), DETAIL,
    HELP("Whether the cone lies around the direction, the outline's normal or its opposite"))
ROW(shape.target, NAME, (""), "", DETAIL, HELP("The target of the world where a beam ends"))
ROW(shape.image, SPRITE, (""), "", DETAIL,
    HELP("The image on whose pixels particles are born: a path or a name, as for a sprite"))
ROW(shape.size, VEC2, ({0, 0}), "units", NOT_NEGATIVE, DETAIL,
    HELP("Its width and height; one that is 0 keeps the aspect, and if both are, the longer is 4"))
ROW(shape.takes_color, BOOL, (false), "", DETAIL,
    HELP("The pixel's colour and alpha multiply the particle's"))
ROW(shape.every_pixel, BOOL, (false), "", DETAIL,
    HELP("In place of the emission, a burst of one particle for each pixel, and of its size"))
ROW(shape.hold_seconds, FLOAT, (0), "s", LIMITS(0, LARGEST_FACTOR), DETAIL,
    HELP("Particles wait on their pixels this long before the sweep sets out"))
ROW(shape.sweep_seconds, FLOAT, (0), "s", LIMITS(0, LARGEST_FACTOR), DETAIL,
    HELP("The time in which a sweep crosses the image, and lets the particles go"))
ROW(shape.sweep_degrees, FLOAT, (0), "degrees", LIMITS(-720, 720), DETAIL,
    HELP("The way that the sweep travels; 0 is to the right, and 90 upwards"))
ROW(shape.sweep_scatter, FLOAT, (0), "", LIMITS(0, 1), DETAIL,
    HELP("At 0 the sweep's front is straight, and at 1 pixels leave in a random order"))
ROW(shape.hides_waiting, BOOL, (false), "", DETAIL,
    HELP("Particles appear only when the sweep reaches them"))
ROW(shape.assembles, BOOL, (false), "", DETAIL,
    HELP("The emitter plays backwards, so that its particles fly together into the image"))
#undef GROUP
#define GROUP "Motion"
ROW(direction, VEC2, ({0, 1}), "", ANY_SIGN, BASIC, LISTED,
    HELP("The way particles are launched; its length does not matter"))
ROW(direction_spread_degrees, FLOAT, (0), "degrees", LIMITS(0, 360), BASIC, LISTED,
    HELP("The full cone around the direction; 360 is every direction"))
ROW(speed, RANGE, ({0, 0}), "units/s", NOT_NEGATIVE, BASIC, LISTED, HELP("Speed at launch"))
ROW(speed_over_lifetime, FLOAT_CURVE, ({0}), "", LIMITS(-LARGEST_FACTOR, LARGEST_FACTOR),
    HELP("A factor on the launch velocity over the life"))
ROW(gravity, VEC2, ({0, 0}), "units/s²", ANY_SIGN, BASIC, LISTED, HELP("Constant acceleration"))
ROW(friction, FLOAT, (0), "1/s", NOT_NEGATIVE, BASIC, LISTED, HELP("Linear drag"))
ROW(radial_acceleration, RANGE, ({0, 0}), "units/s²", ANY_SIGN,
    HELP("A push away from the emitter, as strong at any distance; below 0, a pull"))
ROW(tangential_acceleration, RANGE, ({0, 0}), "units/s²", ANY_SIGN,
    HELP("A push round the emitter, counter-clockwise"))
#undef GROUP
#define GROUP "Weave"
ROW(weave.amplitude, FLOAT, (0), "units", ANY_SIGN,
    HELP("How far a particle snakes across the line of its launch, to the left first"))
ROW(weave.wavelength, FLOAT, (2), "units", LIMITS(1e-6, LARGEST), DETAIL,
    HELP("The way along that line for one swing to both sides"))
#undef GROUP
#define GROUP "Orbit"
ROW(orbit.angular_velocity_degrees, RANGE, ({0, 0}), "degrees/s", ANY_SIGN,
    HELP("The position turns about the emitter, counter-clockwise"))
ROW(orbit.start_radius, RANGE, ({0, 0}), "units", ANY_SIGN,
    HELP("A radius added to the position at birth"))
ROW(orbit.end_radius, RANGE, ({0, 0}), "units", ANY_SIGN, HELP("That radius at death"))
ROW(orbit.angle_degrees, RANGE, ({0, 360}), "degrees", ANY_SIGN, DETAIL,
    HELP("Where the radius points at birth; on a shape it follows the normal instead"))
ROW(orbit.squash, FLOAT, (1), "", LIMITS(0, 1),
    HELP("Height over width; below 1, a circle seen from the side"))
ROW(orbit.travels, BOOL, (false), "", DETAIL,
    HELP("Speed and gravity carry the orbit's centre, instead of turning with it"))
#undef GROUP
#define GROUP "Noise"
ROW(noise.strength, FLOAT, (0), "units", NOT_NEGATIVE,
    HELP("The farthest that noise moves a particle; 0 is none"))
ROW(noise.frequency, FLOAT, (0.5F), "1/s", LIMITS(0, LARGEST_FACTOR), DETAIL,
    HELP("Swings a second"))
ROW(noise.wavelength, FLOAT, (4), "units", LIMITS(1e-6, LARGEST), DETAIL,
    HELP("The size of a swirl"))
ROW(noise.coherence, FLOAT, (0.5F), "", LIMITS(0, 1), DETAIL,
    HELP("At 1 neighbours swirl together, and at 0 each wanders alone"))
ROW(noise.ramp_seconds, FLOAT, (0.5F), "s", ABOVE_ZERO(LONGEST_LIFE), DETAIL,
    HELP("The time from birth to full strength; a beam has it at once"))
#undef GROUP
#define GROUP "Ground"
ROW(ground.enabled, BOOL, (false), "", HELP("Particles meet a level line"))
ROW(ground.y, FLOAT, (0), "units", ANY_SIGN, DETAIL, HELP("The line's height in the world"))
ROW(ground.relative, BOOL, (false), "", DETAIL,
    HELP("That height counts from the emitter instead"))
ROW(ground.restitution, FLOAT, (0.5F), "", LIMITS(0, 1), DETAIL,
    HELP("The share of the vertical speed that a bounce keeps"))
ROW(ground.grip, FLOAT, (0), "", LIMITS(0, 1), DETAIL,
    HELP("The share of the level speed and of the spin that a bounce takes"))
ROW(ground.kills, BOOL, (false), "", DETAIL, HELP("Particles die on the line instead of bouncing"))
#undef GROUP
#define GROUP "Collide"
ROW(collide.enabled, BOOL, (false), "", HELP("Particles meet the world's colliders"))
ROW(collide.restitution, FLOAT, (0.5F), "", LIMITS(0, 1), DETAIL,
    HELP("The share of the speed into a surface that a bounce keeps"))
ROW(collide.grip, FLOAT, (0), "", LIMITS(0, 1), DETAIL,
    HELP("The share of the speed along it and of the spin that a bounce takes; it slows a slide too"))
ROW(collide.radius, FLOAT, (0), "units", LIMITS(0, LARGEST_FACTOR), DETAIL,
    HELP("How far a particle's centre stays from a collider"))
ROW(collide.kills, BOOL, (false), "", DETAIL, HELP("Particles die at their first hit instead"))
ROW(collide.layers, UINT32, (UINT32_MAX), "", LIMITS(0, UINT32_MAX), DETAIL,
    HELP("Bits, of which a collider's layers must share one"))
#undef GROUP
#define GROUP "Forces and wind"
ROW(force_share, FLOAT, (0), "", LIMITS(-LARGEST_FACTOR, LARGEST_FACTOR),
    HELP("The world's accelerations are multiplied by this"))
ROW(wind_share, FLOAT, (0), "", LIMITS(-LARGEST_FACTOR, LARGEST_FACTOR),
    HELP("The share of the world's wind that is added to the velocity"))
#undef GROUP
#define GROUP "Home"
ROW(home.target, NAME, (""), "", HELP("The target of the world that particles fly to"))
ROW(home.keys, FLOAT_CURVE, ({0}), "", LIMITS(0, 1), DETAIL,
    HELP("The part of the way to it, over the life; without keys, evenly from 0 to 1"))
#undef GROUP
#define GROUP "Colour and size"
ROW(color_over_lifetime, COLOR_CURVE, (CONSTANT(1, 1, 1, 1)), "", LIMITS(0, 1), BASIC, LISTED,
    HELP("Colour and alpha over the life; they multiply the sprite"))
ROW(palette, PALETTE, ({0}), "", LIMITS(0, 1),
    HELP("Each particle picks one of these colours, which multiplies its own"))
ROW(fade_in_seconds, FLOAT, (0), "s", NOT_NEGATIVE, BASIC, LISTED,
    HELP("Alpha rises from zero over this time after birth; 0 is no ramp"))
ROW(fade_out_seconds, FLOAT, (0), "s", NOT_NEGATIVE, BASIC, LISTED,
    HELP("Alpha falls to zero over this time before death; 0 is no ramp"))
ROW(size_over_lifetime, VEC2_CURVE, (CONSTANT(0.2F, 0.2F)), "units", NOT_NEGATIVE, BASIC, LISTED,
    HELP("Full width and height over the life"))
#undef GROUP
#define GROUP "Variation"
ROW(variation.size, RANGE, ({1, 1}), "", LIMITS(0, LARGEST_FACTOR),
    HELP("A factor on each particle's size, for its whole life"))
ROW(variation.size_at_birth, RANGE, ({1, 1}), "", LIMITS(-LARGEST_FACTOR, LARGEST_FACTOR),
    HELP("Another factor at birth, which goes over into that at death; a draw below 0 gives 0"))
ROW(variation.size_at_death, RANGE, ({1, 1}), "", LIMITS(-LARGEST_FACTOR, LARGEST_FACTOR),
    HELP("That factor at death, drawn apart"))
ROW(variation.color_at_birth, COLOR, ({0, 0, 0, 0}), "", LIMITS(0, LARGEST_FACTOR),
    HELP("How far each channel may be off at birth, either way"))
ROW(variation.color_at_death, COLOR, ({0, 0, 0, 0}), "", LIMITS(0, LARGEST_FACTOR),
    HELP("The same at death, drawn apart"))
ROW(variation.limits_ends, BOOL, (false), "", DETAIL,
    HELP("The varied colours at birth and at death are kept from 0 to 1 before they are mixed"))
#undef GROUP
#define GROUP "Rotation"
ROW(initial_rotation_degrees, RANGE, ({0, 0}), "degrees", ANY_SIGN, BASIC, LISTED,
    HELP("Rotation at birth, counter-clockwise"))
ROW(angular_velocity_degrees, RANGE, ({0, 0}), "degrees/s", ANY_SIGN, BASIC, LISTED,
    HELP("Spin, counter-clockwise"))
ROW(angular_acceleration_degrees, FLOAT, (0), "degrees/s²", ANY_SIGN,
    HELP("How fast the spin changes"))
ROW(final_rotation.enabled, BOOL, (false), "",
    HELP("A particle turns evenly from its initial rotation to a final one"))
ROW(final_rotation.degrees, RANGE, ({0, 0}), "degrees", ANY_SIGN, DETAIL,
    HELP("That rotation at death, to which the spin adds"))
ROW(face_launch, BOOL, (false), "",
    HELP("The rotation counts from the way that a particle was launched"))
ROW(face_direction, BOOL, (false), "", BASIC, LISTED,
    HELP("The width axis follows the velocity, plus the initial rotation, and does not spin"))
ROW(stretch_seconds, FLOAT, (0), "s", LIMITS(0, LARGEST_FACTOR),
    HELP("A particle faces its direction, and is longer by the way that it covers in this time"))
#undef GROUP
#define GROUP "Sprite"
ROW(sprite, SPRITE, ("soft_disc"), "", UNSAMPLED, LISTED,
    HELP("A built-in sprite's name, or the path of an image or an atlas from the effect file"))
ROW(sprite_frame, NAME, (""), "", UNSAMPLED,
    HELP("The frame of the atlas, or the animation, tag or numbered run of frames to play"))
ROW(sprite_rect, RECT, ({0}), "pixels", LIMITS(0, 16384), UNSAMPLED,
    HELP("The part of the image to show: x and y from its top left, width and height"))
ROW(blend, CHOICE, (SIL_BLEND_ALPHA), "", CHOICES(blends), UNSAMPLED, LISTED,
    HELP("Particles cover what is behind, add light, darken it, or glow less as alpha rises"))
ROW(filter, CHOICE, (SIL_FILTER_LINEAR), "", CHOICES(filters), UNSAMPLED,
    HELP("Whether the sprite is smoothed between its pixels, or keeps them sharp"))
ROW(pivot, VEC2, ({0.5F, 0.5F}), "", LIMITS(-LARGEST_FACTOR, LARGEST_FACTOR), UNSAMPLED,
    HELP("The point of the sprite that lies on the particle, from 0, 0 at its top left to 1, 1"))
ROW(draw_order, CHOICE, (SIL_DRAW_NEWEST_IN_FRONT), "", CHOICES(orders),
    HELP("Whether new particles are drawn over the old ones or under them"))
#undef GROUP
#define GROUP "Flipbook"
ROW(flipbook.columns, UINT32, (1), "", LIMITS(1, SIL_MAX_FRAMES), HELP("Frames across the sprite"))
ROW(flipbook.rows, UINT32, (1), "", LIMITS(1, SIL_MAX_FRAMES), HELP("Frames down the sprite"))
ROW(flipbook.frames, UINT32, (0), "", LIMITS(0, SIL_MAX_FRAMES), DETAIL,
    HELP("How many are in use, in reading order; 0 is all"))
ROW(flipbook.playback, CHOICE, (SIL_PLAYBACK_LIFETIME), "", CHOICES(playbacks), DETAIL,
    HELP("Over the life, at the frame rate in a loop or once, or one frame at random"))
ROW(flipbook.frame_rate, FLOAT, (30), "1/s", ABOVE_ZERO(1e6), DETAIL, HELP("Frames a second"))
ROW(flipbook.random_start, BOOL, (false), "", DETAIL,
    HELP("Each particle starts at a frame of its own, and wraps round"))
#undef GROUP
#define GROUP "Ribbon"
ROW(trail, BOOL, (false), "",
    HELP("All particles are joined into one strip behind the emitter, in WORLD space"))
ROW(ribbon.seconds, FLOAT, (0), "s", LIMITS(0, LONGEST_LIFE),
    HELP("A particle is drawn as a strip through this much of its past; 0 is none"))
ROW(ribbon.segments, UINT32, (15), "", LIMITS(1, SIL_MAX_SEGMENTS), DETAIL,
    HELP("Quads in the strip"))
ROW(ribbon.tail_width, FLOAT, (0), "", LIMITS(0, 1), UNSAMPLED,
    HELP("The width at the tail, as a share of the particle's height"))
ROW(ribbon.tail_alpha, FLOAT, (0), "", LIMITS(0, 1), UNSAMPLED,
    HELP("The alpha at the tail, as a share of the particle's"))
#undef GROUP
#define GROUP "Inherit"
ROW(inherit.rotation, BOOL, (false), "",
    HELP("The emitter's or the parent's rotation at birth turns the spawn, launch and sprite"))
ROW(inherit.scale, BOOL, (false), "", HELP("The emitter's scale at birth multiplies every length"))
ROW(inherit.velocity, FLOAT, (0), "", LIMITS(-10, 10),
    HELP("The share of the emitter's or the parent's velocity that is added at launch"))
ROW(inherit.color, BOOL, (false), "", HELP("The parent's colour multiplies the child's"))
ROW(inherit.amount, BOOL, (false), "", HELP("The emitter's amount, from 0 to 1, thins the births"))
#undef GROUP
#define GROUP "Other"
ROW(seed_salt, UINT32, (0), "", LIMITS(0, UINT32_MAX), BASIC, LISTED,
    HELP("Mixed into the system's seed, for another take of the same effect"))
ROW(seed_place, UINT32, (0), "", LIMITS(0, UINT16_MAX), BASIC,
    HELP("It has the random numbers of an emitter in this place, counted from 1; 0 is its own"))
ROW(deposit, DOUBLE, (0), "", NOT_NEGATIVE, UNSAMPLED, LISTED,
    HELP("Chemical left in a scene's field where each particle dies"))
ROW(deposit_species, NAME, (""), "", UNSAMPLED,
    HELP("The species of the field that it leaves; by default the first"))
#undef GROUP
