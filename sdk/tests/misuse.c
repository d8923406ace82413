/* What `ask.c` cannot get wrong: misuse DRAW-3-NETWORK */

#undef NDEBUG
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "klondike.h"

static char memory[KLONDIKE_LEAST_MEMORY];
static int64_t network[(4 << 20) / sizeof(int64_t)];
static klondike_engine *engine;

static void expect(klondike_status status, klondike_status wanted, const char *message) {
    assert(status == wanted);
    assert(!message || strstr(klondike_message(engine), message));
}

int main(int count, char **arguments) {
    assert(count == 2);
    FILE *file = fopen(arguments[1], "rb");
    assert(file);
    const size_t size = fread(network, 1, sizeof network, file);
    (void)fclose(file);
    const klondike_rules rules = {3, 0, 0, 0};
    const klondike_limits slices = {0, 1};
    klondike_position position;
    klondike_answer answer;

    engine = klondike_open(memory, sizeof memory - 1);
    expect(klondike_deal(engine, 42, &position), KLONDIKE_BAD_ARGUMENT, "8 MiB");
    engine = klondike_open(NULL, sizeof memory);
    assert(!engine);
    engine = klondike_open(memory, sizeof memory);
    expect(klondike_resume(engine, &answer), KLONDIKE_BAD_ARGUMENT, "no question is paused");
    expect(klondike_deal(engine, 42, NULL), KLONDIKE_BAD_ARGUMENT, "NULL");
    expect(klondike_deal(engine, 42, &position), KLONDIKE_OK, NULL);
    expect(klondike_solve(engine, NULL, &rules, NULL, &answer), KLONDIKE_BAD_ARGUMENT, "NULL");
    expect(klondike_hint(engine, &position, NULL, NULL, &answer), KLONDIKE_BAD_ARGUMENT, "NULL");
    expect(klondike_grade(engine, &position, &rules, NULL, NULL), KLONDIKE_BAD_ARGUMENT, "NULL");
    expect(klondike_solve(engine, &position, &rules, NULL, &answer), KLONDIKE_OK, NULL);
    expect(klondike_resume(engine, &answer), KLONDIKE_BAD_ARGUMENT, "no question is paused");
    assert(!klondike_move_name((klondike_move){200, 1, 2}).text[0]);
    assert(!klondike_move_name((klondike_move){1, 1, 200}).text[0]);

    expect(klondike_use_network(engine, network, size), KLONDIKE_OK, NULL);
    // The odds pause between the cards that an unknown one may be.
    position.columns[0].face_up.cards[0] = position.stock.cards[0] = KLONDIKE_UNKNOWN_CARD;
    expect(klondike_odds(engine, &position, &rules, &slices, &answer), KLONDIKE_PAUSED, NULL);
    expect(klondike_use_network(engine, network, size - 8), KLONDIKE_BAD_NETWORK, "bytes, not");
    expect(klondike_resume(engine, &answer), KLONDIKE_BAD_ARGUMENT, "no question is paused");
    expect(klondike_use_network(engine, (char *)network + 1, size), KLONDIKE_BAD_NETWORK, "of 8");
    network[1000] ^= INT64_MIN;
    expect(klondike_use_network(engine, network, size), KLONDIKE_BAD_NETWORK, "damaged");
    expect(klondike_odds(engine, &position, &rules, NULL, &answer), KLONDIKE_BAD_NETWORK, "in use");
    return 0;
}
