/* Answers a question on each line of its input, in JSON: ask NETWORKS MEBIBYTES
 *
 * A line is a word and numbers, which `fronts.py` writes. None of them is checked here. */

#include <inttypes.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "klondike.h"

enum { GUARD = 4099, DIRT = 0xA5, LARGEST_FILE = 4 << 20 };

static const char *const ERRORS[] = {"",         "",     "argument", "rules",
                                     "position", "move", "file",     "fault"};
static const char *const VERDICTS[] = {"unknown", "winnable", "unwinnable"};
static const char *const STOPS[] = {"null", "\"max-nodes\"", "\"memory\"", "\"unknown-cards\""};
static const char *const GRADES[] = {"null",       "\"easy\"",   "\"medium\"",     "\"hard\"",
                                     "\"expert\"", "\"master\"", "\"grandmaster\""};

static void require(int condition, const char *otherwise) {
    if (!condition) {
        (void)fprintf(stderr, "%s\n", otherwise);
        abort();
    }
}

static int64_t number(void) {
    char word[32];
    require(scanf("%31s", word) == 1, "a line is cut short");
    return (int64_t)strtoull(word, NULL, 10);
}

static void read_pile(klondike_pile *pile) {
    pile->size = (uint8_t)number();
    for (size_t index = 0; index < sizeof pile->cards; index++) {
        pile->cards[index] = index < pile->size ? (klondike_card)number() : DIRT;
    }
}

static void read_game(klondike_position *position, klondike_rules *rules) {
    for (int column = 0; column < 7; column++) {
        read_pile(&position->columns[column].face_down);
        read_pile(&position->columns[column].face_up);
    }
    read_pile(&position->stock);
    read_pile(&position->waste);
    for (int suit = 0; suit < 4; suit++) {
        position->foundations[suit] = (uint8_t)number();
    }
    position->recycles = (int32_t)number();
    rules->draw = (int32_t)number();
    rules->passes = (int32_t)number();
    rules->worry_back = (int32_t)number();
    rules->any_space = (int32_t)number();
}

static void print_pile(const char *name, const klondike_pile *pile, const char *end) {
    printf("\"%s\":[", name);
    for (int index = 0; index < pile->size; index++) {
        const klondike_move move = {pile->cards[index], 1, 2};
        printf("%s\"%.2s\"", index ? "," : "", move.card ? klondike_move_name(move).text : "?");
    }
    printf("]%s", end);
}

static void print_position(const klondike_position *position) {
    const uint8_t *home = position->foundations;
    printf("{\"columns\":[{");
    for (int column = 0; column < 7; column++) {
        print_pile("faceDown", &position->columns[column].face_down, ",");
        print_pile("faceUp", &position->columns[column].face_up, column < 6 ? "},{" : "}],");
    }
    print_pile("stock", &position->stock, ",");
    print_pile("waste", &position->waste, ",");
    printf("\"foundations\":[%d,%d,%d,%d],\"recycles\":%" PRId32 "}\n", home[KLONDIKE_CLUBS],
           home[KLONDIKE_DIAMONDS], home[KLONDIKE_HEARTS], home[KLONDIKE_SPADES],
           position->recycles);
}

static void print_answer(const klondike_answer *answer, long slices, int64_t longest) {
    printf("{\"slices\":%ld,\"longest\":%" PRId64 ",", slices, longest);
    printf("\"verdict\":\"%s\",\"stoppedBy\":%s,\"nodes\":%" PRId64 ",", VERDICTS[answer->verdict],
           STOPS[answer->stopped_by], answer->nodes);
    printf("\"grade\":%s,\"difficulty\":%.17g,\"chance\":%.17g,\"moves\":[", GRADES[answer->grade],
           answer->difficulty, answer->chance);
    for (int index = 0; index < answer->move_count; index++) {
        printf("%s\"%s\"", index ? "," : "", klondike_move_name(answer->moves[index]).text);
    }
    printf("]}\n");
}

/* If this fails, the odds say so. */
static void use_network(klondike_engine *engine, const klondike_rules *rules, const char *folder) {
    static int64_t contents[LARGEST_FILE / sizeof(int64_t)];
    static char in_use[32];
    const char *name = klondike_network_file(engine, rules);
    if (name && strcmp(name, in_use) != 0) {
        char path[4096];
        (void)snprintf(path, sizeof path, "%s/%s", folder, name);
        (void)snprintf(in_use, sizeof in_use, "%s", name);
        FILE *file = fopen(path, "rb");
        if (file) {
            const size_t size = fread(contents, 1, sizeof contents, file);
            (void)fclose(file);
            klondike_use_network(engine, contents, size);
        }
    }
}

static klondike_status respond(klondike_engine *engine, const char *word, const char *networks) {
    klondike_position position;
    klondike_rules rules;
    klondike_answer answer;
    klondike_status status = KLONDIKE_OK;
    if (strcmp(word, "deal") == 0) {
        status = klondike_deal(engine, (uint64_t)number(), &position);
        print_position(&position);
        return status;
    }
    read_game(&position, &rules);
    if (strcmp(word, "network") == 0) {
        printf("\"%s\"\n", klondike_network_file(engine, &rules));
        return status;
    }
    if (strcmp(word, "play") == 0) {
        const klondike_position before = position;
        klondike_move move;
        move.card = (klondike_card)number();
        move.source = (uint8_t)number();
        move.target = (uint8_t)number();
        status = klondike_play(engine, &position, &rules, move);
        if (status == KLONDIKE_OK) {
            print_position(&position);
        } else {
            require(memcmp(&before, &position, sizeof before) == 0, "a refused move left a mark");
        }
        return status;
    }
    klondike_limits limits;
    limits.max_nodes = number();
    limits.slice_nodes = number();
    if (strcmp(word, "solve") == 0) {
        status = klondike_solve(engine, &position, &rules, &limits, &answer);
    } else if (strcmp(word, "hint") == 0) {
        status = klondike_hint(engine, &position, &rules, &limits, &answer);
    } else if (strcmp(word, "grade") == 0) {
        status = klondike_grade(engine, &position, &rules, &limits, &answer);
    } else {
        use_network(engine, &rules, networks);
        status = klondike_odds(engine, &position, &rules, &limits, &answer);
    }
    long slices = 1;
    int64_t longest = 0;
    for (; status == KLONDIKE_PAUSED; slices++) {
        /* A game goes on between the slices. */
        klondike_deal(engine, (uint64_t)slices, &position);
        klondike_play(engine, &position, &rules, (klondike_move){0, 0, KLONDIKE_WASTE});
        const int64_t before = answer.nodes;
        status = klondike_resume(engine, &answer);
        longest = answer.nodes - before > longest ? answer.nodes - before : longest;
    }
    if (status == KLONDIKE_OK) {
        print_answer(&answer, slices, longest);
    }
    return status;
}

int main(int count, char **arguments) {
    require(count == 3, "usage: ask NETWORKS MEBIBYTES");
    /* The block is dirty and badly aligned, and what lies around it must stay as it is. */
    const size_t mebibytes = strtoul(arguments[2], NULL, 10);
    require(mebibytes <= 1024, "that is too much memory");
    const size_t size = mebibytes << 20;
    unsigned char *memory = malloc(GUARD + size + GUARD);
    require(memory != NULL, "out of memory");
    memset(memory, DIRT, GUARD + size + GUARD);
    klondike_engine *engine = klondike_open(memory + GUARD, size);
    char word[8];
    while (scanf("%7s", word) == 1) {
        const klondike_status status = respond(engine, word, arguments[1]);
        if (status != KLONDIKE_OK) {
            printf("{\"error\":\"%s\",\"message\":\"%s\"}\n", ERRORS[status],
                   klondike_message(engine));
        }
        for (size_t index = 0; index < GUARD; index++) {
            require(memory[index] == DIRT && memory[GUARD + size + index] == DIRT, "an overrun");
        }
        (void)fflush(stdout);
    }
    free(memory);
    return 0;
}
