/* Hands each call to the kernel (klondike_solver/kernel/embedded/), which has all the logic. */

#ifdef _WIN32
#ifdef KLONDIKE_SHARED
#define KLONDIKE_API __declspec(dllexport)
#endif
#else
#define KLONDIKE_API __attribute__((visibility("default")))
#endif

#include "klondike.h"

#include <stddef.h>
#include <stdint.h>

/* The first fields of the kernel's record. */
struct klondike_engine {
    char message[128];
    char network_file[32];
    klondike_move moves[];
};

/* An entry point takes its arguments as words, and leaves its status in the first. It returns 0,
 * unless it was built with index checks and one has failed. */
typedef int32_t entry_point(int64_t *words);
entry_point klondike_kernel_open, klondike_kernel_deal, klondike_kernel_play, klondike_kernel_ask,
    klondike_kernel_answer, klondike_kernel_name_network, klondike_kernel_use_network;

typedef enum { SOLVE, HINT, GRADE, ODDS } question;
enum { CACHE_LINE = 64 };

static int64_t address(const void *pointer) { return (int64_t)(uintptr_t)pointer; }

static klondike_status refuse(klondike_engine *engine, klondike_status status, const char *text) {
    if (engine) {
        size_t length = 0;
        for (; text[length]; length++) {
            engine->message[length] = text[length];
        }
        engine->message[length] = 0;
    }
    return status;
}

static klondike_status refuse_null(klondike_engine *engine) {
    return refuse(engine, KLONDIKE_BAD_ARGUMENT, "an argument is NULL");
}

static klondike_status call(klondike_engine *engine, entry_point *function, int64_t *words) {
    if (function(words)) {
        return refuse(engine, KLONDIKE_FAULT, "an index is outside its array, which is a bug");
    }
    return (klondike_status)words[0];
}

klondike_name klondike_move_name(klondike_move move) {
    const char *piles = "S1234567WF";
    const int rank = KLONDIKE_RANK(move.card);
    const int suit = KLONDIKE_SUIT(move.card);
    if (move.source == KLONDIKE_STOCK && move.target == KLONDIKE_WASTE) {
        return (klondike_name){"draw"};
    }
    if (move.source == KLONDIKE_WASTE && move.target == KLONDIKE_STOCK) {
        return (klondike_name){"recycle"};
    }
    if (rank < 1 || rank > 13 || suit > KLONDIKE_SPADES || move.source > KLONDIKE_FOUNDATION ||
        move.target > KLONDIKE_FOUNDATION) {
        return (klondike_name){""};
    }
    return (klondike_name){{"A23456789TJQK"[rank - 1], "CDHS"[suit], ':', piles[move.source], '-',
                            piles[move.target]}};
}

klondike_engine *klondike_open(void *memory, size_t size) {
    if (!memory || size < KLONDIKE_LEAST_MEMORY) {
        return NULL;
    }
    const size_t skipped = -(uintptr_t)memory % CACHE_LINE;
    klondike_engine *engine = (void *)((char *)memory + skipped);
    int64_t words[] = {address(engine), address(engine), (int64_t)(size - CACHE_LINE)};
    return call(engine, klondike_kernel_open, words) == KLONDIKE_OK ? engine : NULL;
}

const char *klondike_message(const klondike_engine *engine) {
    return engine ? engine->message : "there is no engine: klondike_open needs 8 MiB or more";
}

klondike_status klondike_deal(klondike_engine *engine, uint64_t seed, klondike_position *position) {
    if (!engine || !position) {
        return refuse_null(engine);
    }
    int64_t words[] = {address(engine), (int64_t)seed, address(position)};
    return call(engine, klondike_kernel_deal, words);
}

klondike_status klondike_play(klondike_engine *engine, klondike_position *position,
                              const klondike_rules *rules, klondike_move move) {
    if (!engine || !position || !rules) {
        return refuse_null(engine);
    }
    int64_t words[] = {address(engine), address(position), address(rules), address(&move)};
    return call(engine, klondike_kernel_play, words);
}

klondike_status klondike_resume(klondike_engine *engine, klondike_answer *answer) {
    if (!engine || !answer) {
        return refuse_null(engine);
    }
    int64_t words[] = {address(engine), address(answer)};
    const klondike_status status = call(engine, klondike_kernel_answer, words);
    if (status == KLONDIKE_OK) {
        answer->moves = engine->moves;
    }
    return status;
}

static klondike_status ask(klondike_engine *engine, question kind,
                           const klondike_position *position, const klondike_rules *rules,
                           const klondike_limits *limits, klondike_answer *answer) {
    if (!engine || !position || !rules || !answer) {
        return refuse_null(engine);
    }
    const klondike_limits given = limits ? *limits : (klondike_limits){0, 0};
    int64_t words[] = {address(engine),  kind, address(position), address(rules), given.max_nodes,
                       given.slice_nodes};
    const klondike_status status = call(engine, klondike_kernel_ask, words);
    return status == KLONDIKE_OK ? klondike_resume(engine, answer) : status;
}

klondike_status klondike_solve(klondike_engine *engine, const klondike_position *position,
                               const klondike_rules *rules, const klondike_limits *limits,
                               klondike_answer *answer) {
    return ask(engine, SOLVE, position, rules, limits, answer);
}

klondike_status klondike_hint(klondike_engine *engine, const klondike_position *position,
                              const klondike_rules *rules, const klondike_limits *limits,
                              klondike_answer *answer) {
    return ask(engine, HINT, position, rules, limits, answer);
}

klondike_status klondike_grade(klondike_engine *engine, const klondike_position *position,
                               const klondike_rules *rules, const klondike_limits *limits,
                               klondike_answer *answer) {
    return ask(engine, GRADE, position, rules, limits, answer);
}

klondike_status klondike_odds(klondike_engine *engine, const klondike_position *position,
                              const klondike_rules *rules, const klondike_limits *limits,
                              klondike_answer *answer) {
    return ask(engine, ODDS, position, rules, limits, answer);
}

const char *klondike_network_file(klondike_engine *engine, const klondike_rules *rules) {
    if (!engine || !rules) {
        refuse_null(engine);
        return NULL;
    }
    int64_t words[] = {address(engine), address(rules)};
    const klondike_status status = call(engine, klondike_kernel_name_network, words);
    return status == KLONDIKE_OK ? engine->network_file : NULL;
}

klondike_status klondike_use_network(klondike_engine *engine, const void *contents, size_t size) {
    if (!engine || !contents) {
        return refuse_null(engine);
    }
    int64_t words[] = {address(engine), address(contents), (int64_t)size};
    return call(engine, klondike_kernel_use_network, words);
}
