#include "window/input.h"

#include <math.h>

#include "sillage/presets.h"

static const double humidity_step = 5.0;

static void cycle_presets(sil_player *player, int step) {
    const int count = (int)sil_effect_count();
    const int from = player->preset < 0 && step < 0 ? 0 : player->preset;
    sil_player_play_preset(player, (size_t)((from + step + count) % count));
}

static void change_humidity(sil_player *player, double change) {
    sil_command command = {.type = SIL_COMMAND_SET_CLIMATE,
                           .climate = sil_player_get_field_def(player).climate};
    if (!command.climate.from_humidity) {
        sil_player_notify(player, "This scene has no humidity: it sets diffusion and decay itself");
        return;
    }
    command.climate.humidity = fmin(fmax(command.climate.humidity + change, 0.0), 100.0);
    sil_player_scene_command(player, command);
}

bool sil_is_ctrl_held(SDL_Keysym keysym) {
    return (keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0 && (keysym.mod & KMOD_RALT) == 0;
}

// SDL names a key by what it types alone. This gives what it types with Shift or AltGr, where that
// is a shortcut on a common layout, or else 0.
static SDL_Keycode shifted_key_of(SDL_Keysym keysym) {
    const SDL_Scancode place = keysym.scancode;
    if ((keysym.mod & KMOD_SHIFT) != 0 && place == SDL_SCANCODE_COMMA &&
        keysym.sym == SDLK_SEMICOLON) {
        return SDLK_PERIOD; // French and Belgian.
    }
    if ((keysym.mod & (KMOD_RALT | KMOD_MODE)) == 0) {
        return 0;
    }
    // 8 and 9 on German and Nordic layouts, 5 and 6 on a German Mac, 5 and the key after 0 on
    // French.
    if (place == SDL_SCANCODE_8 || place == SDL_SCANCODE_5) {
        return SDLK_LEFTBRACKET;
    }
    return place == SDL_SCANCODE_9 || place == SDL_SCANCODE_6 || place == SDL_SCANCODE_MINUS
               ? SDLK_RIGHTBRACKET
               : 0;
}

static SDL_Keycode letter_key_of(SDL_Keysym keysym) {
    const SDL_Keycode letter = SDLK_a + (SDL_Keycode)(keysym.scancode - SDL_SCANCODE_A);
    const SDL_Keycode first_greek = 0x370; // Only Latin letters come before it in Unicode.
    const bool is_other_script = keysym.sym >= first_greek && keysym.sym < SDLK_SCANCODE_MASK;
    // Such layouts also have punctuation among their letters, as Greek has in the place of Q.
    return is_other_script || SDL_GetScancodeFromKey(letter) == SDL_SCANCODE_UNKNOWN ? letter
                                                                                     : keysym.sym;
}

SDL_Keycode sil_key_of(SDL_Keysym keysym) {
    const SDL_Scancode place = keysym.scancode;
    if (keysym.sym >= SDLK_a && keysym.sym <= SDLK_z) {
        return keysym.sym;
    }
    const SDL_Keycode shifted = shifted_key_of(keysym);
    if (shifted != 0) {
        return shifted;
    }
    if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z) {
        return letter_key_of(keysym);
    }
    if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0) {
        return "1234567890"[place - SDL_SCANCODE_1];
    }
    if (place >= SDL_SCANCODE_KP_1 && place <= SDL_SCANCODE_KP_PERIOD) {
        return "1234567890."[place - SDL_SCANCODE_KP_1];
    }
    if (keysym.sym == SDLK_LEFTBRACKET || keysym.sym == SDLK_RIGHTBRACKET) {
        return keysym.sym;
    }
    return place == SDL_SCANCODE_LEFTBRACKET    ? SDLK_LEFTBRACKET
           : place == SDL_SCANCODE_RIGHTBRACKET ? SDLK_RIGHTBRACKET
           : place == SDL_SCANCODE_PERIOD       ? SDLK_PERIOD
                                                : keysym.sym;
}

static void press_repeating_key(sil_player *player, SDL_Keycode key) {
    if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        cycle_presets(player, key == SDLK_LEFT ? -1 : 1);
    } else if (key == SDLK_LEFTBRACKET || key == SDLK_RIGHTBRACKET) {
        change_humidity(player, key == SDLK_LEFTBRACKET ? -humidity_step : humidity_step);
    } else if (key == SDLK_PERIOD && player->paused) {
        sil_player_step(player);
    }
}

static void press_simulation_key(sil_player *player, SDL_Keycode key) {
    const sil_simulation_state simulation = sil_simulation_get_state(player->simulation);
    if (key >= SDLK_0 && key <= SDLK_9) {
        sil_player_play_preset(player, (size_t)(key - SDLK_0 + 9) % 10);
    } else if (key == SDLK_TAB) {
        sil_player_set_space(player, simulation.space == SIL_SPACE_LOCAL ? SIL_SPACE_WORLD
                                                                         : SIL_SPACE_LOCAL);
    } else if (key == SDLK_c) {
        sil_player_set_compare(player, !simulation.comparing);
    } else if (key == SDLK_m) {
        player->holds_emitter = player->has_target = false;
        sil_player_set_figure_eight(player, !simulation.on_figure_eight);
    } else if (key == SDLK_r) {
        sil_player_restart(player);
    } else if (key == SDLK_s) {
        sil_player_scene_command(player, (sil_command){.type = SIL_COMMAND_STOP});
    } else if (key == SDLK_w) {
        sil_player_let_wind_carry(player, !player->wind_carries);
    } else if (key == SDLK_x) {
        sil_player_scene_command(player, (sil_command){.type = SIL_COMMAND_CLEAR_FIELD});
    }
}

// The setting that a key turns on and off, or NULL.
static bool *toggle_of(sil_player *player, SDL_Keycode key) {
    switch (key) {
    case SDLK_SPACE:
        return &player->paused;
    case SDLK_i:
        return &player->interpolates;
    case SDLK_t:
        return &player->slow_motion;
    case SDLK_f:
        return &player->shows_heatmap;
    case SDLK_g:
        return &player->shows_cells;
    case SDLK_h:
    case SDLK_F1:
        return &player->shows_help;
    default:
        return NULL;
    }
}

static sil_request press_key(sil_player *player, const SDL_KeyboardEvent *event) {
    // Keys with Ctrl or Alt belong to the desktop, as Alt+Tab does.
    if (sil_is_ctrl_held(event->keysym) || (event->keysym.mod & KMOD_LALT) != 0) {
        return SIL_REQUEST_NOTHING;
    }
    const SDL_Keycode key = sil_key_of(event->keysym);
    if (event->repeat != 0) {
        press_repeating_key(player, key);
        return SIL_REQUEST_REDRAW;
    }
    switch (key) {
    case SDLK_ESCAPE:
        if (!player->shows_help) {
            return SIL_REQUEST_QUIT;
        }
        player->shows_help = false;
        return SIL_REQUEST_REDRAW;
    case SDLK_e:
        return SIL_REQUEST_EDITOR;
    case SDLK_l:
        return SIL_REQUEST_LAB;
    case SDLK_F11:
        return SIL_REQUEST_FULL_SCREEN;
    case SDLK_F12:
        return SIL_REQUEST_SCREENSHOT;
    default:
        break;
    }
    player->notice.time_left = 0;
    bool *setting = toggle_of(player, key);
    if (setting != NULL) {
        *setting = !*setting;
    }
    if (key == SDLK_v) {
        sil_player_show_next_species(player);
    }
    press_repeating_key(player, key);
    press_simulation_key(player, key);
    return SIL_REQUEST_REDRAW;
}

static sil_vec2 world_at(const sil_player *player, int panel, sil_vec2 pixel) {
    const sil_picture picture = sil_player_picture(player);
    return sil_view_to_world(picture.panels[panel < picture.panel_count ? panel : 0].view, pixel);
}

static void jump_to(sil_player *player, sil_vec2 position) {
    player->has_target = false;
    sil_player_scene_command(player,
                             (sil_command){.type = SIL_COMMAND_TELEPORT, .position = position});
}

// The strongest wind crosses half of the field in a second; a very short drag means no wind.
static void drag_wind(sil_player *player, sil_vec2 tip) {
    const sil_bounds world = sil_field_get_bounds(
        sil_scene_get_field(sil_simulation_get_state(player->simulation).scene));
    const float strongest = fmaxf(world.max.x - world.min.x, world.max.y - world.min.y) / 2.0F;
    const sil_vec2 pull = {tip.x - player->wind_arrow.tail.x, tip.y - player->wind_arrow.tail.y};
    const float length = hypotf(pull.x, pull.y);
    const float share = length < strongest / 50.0F ? 0.0F : fminf(1.0F, strongest / length);
    sil_player_set_wind(player, (sil_vec2){pull.x * share, pull.y * share});
}

static sil_request move_pointer(const sil_input *input, sil_player *player, int x, int y) {
    const sil_vec2 pixel = sil_units_to_pixels(player->size, x, y);
    if (player->holds_emitter) {
        player->target = world_at(player, input->emitter_panel, pixel);
        player->has_target = true;
        if (player->paused) {
            jump_to(player, player->target);
        }
    }
    if (player->wind_arrow.is_held) {
        drag_wind(player, world_at(player, input->wind_panel, pixel));
    }
    return player->holds_emitter || player->wind_arrow.is_held ? SIL_REQUEST_REDRAW
                                                               : SIL_REQUEST_NOTHING;
}

static bool click_hotspot(const sil_hotspots *hotspots, sil_player *player, sil_vec2 pixel) {
    for (int index = 0; index < hotspots->count; index++) {
        const sil_hotspot *spot = &hotspots->spots[index];
        if (pixel.x < spot->pixels.min.x || pixel.x >= spot->pixels.max.x ||
            pixel.y < spot->pixels.min.y || pixel.y >= spot->pixels.max.y) {
            continue;
        }
        if (spot->type == SIL_HOTSPOT_PRESET) {
            sil_player_play_preset(player, (size_t)spot->value);
        } else {
            sil_player_set_space(player, (sil_space)spot->value);
        }
        return true;
    }
    return false;
}

static void press_button(sil_input *input, sil_player *player, const SDL_MouseButtonEvent *event) {
    if (!sil_player_may_steer(player)) {
        return;
    }
    const sil_vec2 pixel = sil_units_to_pixels(player->size, event->x, event->y);
    const sil_picture picture = sil_player_picture(player);
    const int panel = sil_panel_at(&picture, pixel);
    const sil_vec2 position = world_at(player, panel, pixel);
    if (event->button == SDL_BUTTON_LEFT && !click_hotspot(&input->hotspots, player, pixel)) {
        input->emitter_panel = panel;
        player->holds_emitter = true;
        player->drag_hint_until = 0;
        jump_to(player, position);
    } else if (event->button == SDL_BUTTON_RIGHT) {
        input->wind_panel = panel;
        player->wind_arrow = (sil_wind_arrow){.tail = position, .is_placed = true, .is_held = true};
        drag_wind(player, position);
    }
}

static void release_button(const sil_input *input, sil_player *player,
                           const SDL_MouseButtonEvent *event) {
    move_pointer(input, player, event->x, event->y);
    if (event->button == SDL_BUTTON_LEFT) {
        player->holds_emitter = false;
    } else if (event->button == SDL_BUTTON_RIGHT) {
        player->wind_arrow.is_held = false;
    }
}

sil_request sil_handle_event(sil_input *input, sil_player *player, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        return SIL_REQUEST_QUIT;
    case SDL_KEYDOWN:
        return press_key(player, &event->key);
    case SDL_MOUSEMOTION:
        return move_pointer(input, player, event->motion.x, event->motion.y);
    case SDL_MOUSEBUTTONDOWN:
        press_button(input, player, &event->button);
        return SIL_REQUEST_REDRAW;
    case SDL_MOUSEBUTTONUP:
        release_button(input, player, &event->button);
        return SIL_REQUEST_REDRAW;
    case SDL_WINDOWEVENT:
        // Without the focus, the release of a button outside the window never arrives.
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            player->holds_emitter = player->wind_arrow.is_held = false;
        }
        return SIL_REQUEST_REDRAW;
    case SDL_DROPFILE:
        sil_player_open_file(player, event->drop.file);
        SDL_free(event->drop.file);
        return SIL_REQUEST_REDRAW;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        return SIL_REQUEST_NOTHING;
    default:
        return SIL_REQUEST_NOTHING;
    }
}
