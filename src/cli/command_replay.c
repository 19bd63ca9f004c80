#include <inttypes.h>

#include "cli/command.h"
#include "cli/load.h"
#include "cli/report.h"
#include "player/player.h"

static void warn_of_cut(const sil_playback *playback) {
    if (playback->file.ticks == 0) {
        report("warning: %s: the recording is cut short before its first tick, so the replay is "
               "of an empty habitat",
               playback->path);
    } else {
        report(
            "warning: %s: the recording is cut short; it replays to its last whole tick, %" PRIu64,
            playback->path, playback->file.ticks);
    }
}

static int replay_without_window(sil_playback *playback, const sil_host *host) {
    sil_player player;
    sil_error error;
    const sil_player_options options = {.host = host, .playback = playback};
    bool ok = sil_open_player_with(&player, &options, &error);
    cli_progress progress = start_progress("ticks", playback->file.ticks);
    while (ok && !playback->has_ended) {
        show_progress(&progress, playback->ticks);
        sil_player_step(&player);
    }
    end_progress(&progress);
    ok = ok && sil_end_run(&player, stdout, &error);
    sil_close_player(&player);
    return conclude(ok, &error);
}

static int replay_in_window(sil_playback *playback, const cli_arguments *arguments,
                            const sil_host *host) {
    sil_window_options options = window_options_of(arguments, host);
    options.playback = playback;
    sil_error error;
    const sil_window_result result = sil_run_window(&options, &error);
    if (result == SIL_WINDOW_CLOSED && !playback->has_ended) {
        report("the window closed at tick %" PRIu64 " of %" PRIu64 "; the checksum is of that tick",
               playback->ticks, playback->file.ticks);
    }
    const int status = conclude(result == SIL_WINDOW_CLOSED, &error);
    if (result == SIL_WINDOW_NO_DISPLAY) {
        report("without --window, a replay needs no display");
    }
    return status;
}

static int run_replay(const cli_arguments *arguments, const sil_host *host) {
    sil_playback playback;
    sil_error error;
    if (!sil_open_playback(arguments->operands[0], &playback, &error)) {
        return conclude(false, &error);
    }
    if (playback.file.is_cut_short) {
        warn_of_cut(&playback);
    }
    const int status = arguments->in_window ? replay_in_window(&playback, arguments, host)
                                            : replay_without_window(&playback, host);
    sil_close_playback(&playback);
    return status;
}

const cli_command replay_command = {
    .name = "replay",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run a recording again, and print its final checksum.",
    .details = "FILE comes from sillage --record FILE, which printed the same checksum.",
    .example = "sillage replay run.silrec --window",
    .flags = {{.option = &window_option},
              {.option = &size_option, .help = "the window's width and height (default 1280x720)"},
              {.option = &renderer_option},
              {.option = &frames_option, .help = "close the window after this many frames"}},
    .uses_threads = true,
    .run = run_replay,
};
