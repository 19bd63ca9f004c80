#include "bench/bench.h"
#include "cli/command.h"

static int run_bench_command(const cli_arguments *arguments, const sil_host *host) {
    return run_bench(host, arguments->operands[0]);
}

const cli_command bench_command = {
    .name = "bench",
    .operands = "[PREFIX]",
    .most_operands = 1,
    .summary = "Measure this machine, and print key=value lines.",
    .details = "With PREFIX, only the keys that start with it are measured.\n"
               "The keys under gallery_ns_ take long, and are left out without one.",
    .example = "sillage bench field_",
    .uses_threads = true,
    .run = run_bench_command,
};
