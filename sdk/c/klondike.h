/* Klondike solitaire: deals, verdicts, hints, grades and odds.
 *
 * The library allocates nothing, starts no thread, opens no file and has no global state. An engine
 * lives in a block of your memory, answers one question at a time, and belongs to one thread at a
 * time. Any number of engines may run at once. */

#ifndef KLONDIKE_H
#define KLONDIKE_H

#include <stddef.h>
#include <stdint.h>

#ifndef KLONDIKE_API
#define KLONDIKE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* What a call returns. From KLONDIKE_BAD_ARGUMENT on, klondike_message names the cause. */
typedef enum {
    KLONDIKE_OK,
    KLONDIKE_PAUSED, /* A slice has ended: call klondike_resume. */
    KLONDIKE_BAD_ARGUMENT,
    KLONDIKE_BAD_RULES,
    KLONDIKE_BAD_POSITION,
    KLONDIKE_ILLEGAL_MOVE,
    KLONDIKE_BAD_NETWORK, /* It is damaged, or the one for these rules is not in use. */
    KLONDIKE_FAULT        /* A bug in the library. There is no answer. */
} klondike_status;

/* ---- Cards, positions, rules and moves ---- */

enum { KLONDIKE_CLUBS, KLONDIKE_DIAMONDS, KLONDIKE_HEARTS, KLONDIKE_SPADES };

typedef uint8_t klondike_card;
#define KLONDIKE_CARD(rank, suit) ((klondike_card)((suit) * 16 + (rank))) /* Ace 1 to king 13. */
#define KLONDIKE_RANK(card) ((card) % 16)
#define KLONDIKE_SUIT(card) ((card) / 16)
#define KLONDIKE_UNKNOWN_CARD 0 /* One that the player has not seen. */

typedef struct {
    uint8_t size;
    klondike_card cards[24];
} klondike_pile;

typedef struct {
    klondike_pile face_down, face_up; /* Each from the table upwards. */
} klondike_column;

typedef struct {
    klondike_column columns[7];
    klondike_pile stock;    /* Its first card is drawn next. */
    klondike_pile waste;    /* Its last card is on top. */
    uint8_t foundations[4]; /* The top rank of each suit, or 0. */
    int32_t recycles;       /* How often the waste has been turned over. */
} klondike_position;

typedef struct {
    int32_t draw;       /* 1 to 7 cards. */
    int32_t passes;     /* Trips through the stock, or 0 for no limit. */
    int32_t worry_back; /* May a foundation's top card return to a column? */
    int32_t any_space;  /* May any card fill an empty column, and not only a king? */
} klondike_rules;

/* The piles of a move. The columns are 1 to 7. */
enum { KLONDIKE_STOCK = 0, KLONDIKE_WASTE = 8, KLONDIKE_FOUNDATION = 9 };

/* `card` is the highest of the run that moves. A draw goes from the stock to the waste, a recycle
 * goes back, and neither has a card. */
typedef struct {
    klondike_card card;
    uint8_t source, target;
} klondike_move;

typedef struct {
    char text[8];
} klondike_name;

/* Such as "7H:3-5", "AS:W-F", "draw" or "recycle". It is empty for what is no move. */
KLONDIKE_API klondike_name klondike_move_name(klondike_move move);

/* ---- The engine ---- */

typedef struct klondike_engine klondike_engine;

#define KLONDIKE_LEAST_MEMORY ((size_t)8 << 20)

/* The block is the limit of memory, and need not be cleared or aligned. It must not move, and to
 * free it ends the engine. Returns NULL if it is smaller than KLONDIKE_LEAST_MEMORY. */
KLONDIKE_API klondike_engine *klondike_open(void *memory, size_t size);

/* The cause of the engine's last error, such as "in column 3, 7H cannot lie face up on 9S". */
KLONDIKE_API const char *klondike_message(const klondike_engine *engine);

/* The deal of `klondike deal --seed SEED`. A paused question is not disturbed. */
KLONDIKE_API klondike_status klondike_deal(klondike_engine *engine, uint64_t seed,
                                           klondike_position *position);

/* Play a move. An illegal one changes nothing. A paused question is not disturbed. */
KLONDIKE_API klondike_status klondike_play(klondike_engine *engine, klondike_position *position,
                                           const klondike_rules *rules, klondike_move move);

/* ---- Questions ---- */

/* A node is a position that a search visits. NULL stands for two zeros. */
typedef struct {
    int64_t max_nodes;   /* For the whole question. 0 is ten million. */
    int64_t slice_nodes; /* Pause after so many, or at most 10,000 more. 0 is never. */
} klondike_limits;

enum { KLONDIKE_UNKNOWN, KLONDIKE_WINNABLE, KLONDIKE_UNWINNABLE };
enum { KLONDIKE_NOT_STOPPED, KLONDIKE_BY_NODES, KLONDIKE_BY_MEMORY, KLONDIKE_BY_UNKNOWN_CARDS };
enum {
    KLONDIKE_NO_GRADE,
    KLONDIKE_EASY,
    KLONDIKE_MEDIUM,
    KLONDIKE_HARD,
    KLONDIKE_EXPERT,
    KLONDIKE_MASTER,
    KLONDIKE_GRANDMASTER
};

/* It is written when a question returns KLONDIKE_OK, and `nodes` also when it pauses. What the
 * question does not give is 0. */
typedef struct {
    int32_t verdict;    /* Unless it is KLONDIKE_UNKNOWN, it is proved. */
    int32_t stopped_by; /* What kept the answer from being whole. */
    int32_t grade;
    int32_t move_count;
    int64_t nodes;
    double difficulty;          /* The share of its games that an ordinary player loses. */
    double chance;              /* An estimate, unless there is a verdict. */
    const klondike_move *moves; /* In the engine, until its next question. */
} klondike_answer;

/* Each question ends the engine's last one, and copies its arguments. */

/* The verdict, and the moves of a win, which have been replayed. If the verdict depends on unknown
 * cards, the moves show one. */
KLONDIKE_API klondike_status klondike_solve(klondike_engine *engine,
                                            const klondike_position *position,
                                            const klondike_rules *rules,
                                            const klondike_limits *limits, klondike_answer *answer);

/* The verdict, and the next few moves: they keep the win, or show an unknown card. Unless a limit
 * stops it, playing the first each time wins a winnable game. */
KLONDIKE_API klondike_status klondike_hint(klondike_engine *engine,
                                           const klondike_position *position,
                                           const klondike_rules *rules,
                                           const klondike_limits *limits, klondike_answer *answer);

/* The verdict, and if that is KLONDIKE_WINNABLE, the difficulty and the grade. */
KLONDIKE_API klondike_status klondike_grade(klondike_engine *engine,
                                            const klondike_position *position,
                                            const klondike_rules *rules,
                                            const klondike_limits *limits, klondike_answer *answer);

/* The chance of a player who cannot see the hidden cards, and its moves until one shows. It needs
 * a network. If every face-down card is named, it looks at none of them, and if every card is, it
 * does not look at the stock until that has been recycled. Other named cards count as seen. */
KLONDIKE_API klondike_status klondike_odds(klondike_engine *engine,
                                           const klondike_position *position,
                                           const klondike_rules *rules,
                                           const klondike_limits *limits, klondike_answer *answer);

/* Go on with a paused question for another slice. */
KLONDIKE_API klondike_status klondike_resume(klondike_engine *engine, klondike_answer *answer);

/* ---- Networks ---- */

/* The file in networks/ that the odds need under these rules, such as "draw-3.bin". The text is in
 * the engine, until this is called again. NULL if the rules are bad. */
KLONDIKE_API const char *klondike_network_file(klondike_engine *engine,
                                               const klondike_rules *rules);

/* Use that file's contents for the odds, in place of any other. They are checked but not copied,
 * so they must stay as they are, at a multiple of 8 bytes. It ends a paused klondike_odds. */
KLONDIKE_API klondike_status klondike_use_network(klondike_engine *engine, const void *contents,
                                                  size_t size);

#ifdef __cplusplus
}
#endif

#endif
