/* Processor seconds for the verdicts on a run of deals, and their nodes: see __main__.py. */

#include <inttypes.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "klondike.h"

static char memory[29 << 20];

int main(int count, char **arguments) {
    if (count != 5) {
        return 2;
    }
    const uint64_t first = strtoull(arguments[1], NULL, 10);
    const uint64_t deals = strtoull(arguments[2], NULL, 10);
    const klondike_rules rules = {(int32_t)strtol(arguments[3], NULL, 10), 0, 1, 0};
    const klondike_limits limits = {strtoll(arguments[4], NULL, 10), 0};
    const clock_t started = clock();
    klondike_engine *engine = klondike_open(memory, sizeof memory);
    int64_t nodes = 0;
    for (uint64_t seed = first; seed < first + deals; seed++) {
        klondike_position position;
        klondike_answer answer;
        if (klondike_deal(engine, seed, &position) ||
            klondike_solve(engine, &position, &rules, &limits, &answer)) {
            return 1;
        }
        nodes += answer.nodes;
    }
    printf("%f %" PRId64 "\n", (double)(clock() - started) / CLOCKS_PER_SEC, nodes);
    return 0;
}
