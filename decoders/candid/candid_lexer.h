/* The tokens of Candid text. */
#pragma once

#include "decoders/io/input.h"

enum {
    LEXEME_END = 256, /* any kind below this is that punctuation mark */
    LEXEME_WORD,
    LEXEME_NUMBER,
    LEXEME_STRING, /* with its escapes still in it */
};

typedef struct {
    int kind;
    Bytes text; /* in the arena that was passed */
} Lexeme;

typedef struct {
    Input *input;
    uint64_t line;
    Error *error;
} Lexer;

/* Skips space and comments, and gives the next character, or LEXEME_END, without taking it. */
MUST_USE bool lexer_peek(Lexer *lexer, int *next);
MUST_USE bool lexer_take(Lexer *lexer, Arena *arena, Lexeme *out);
/* Undoes a string's escapes. In text \0 is NUL, as Rust prints it; in a blob it starts a byte. */
MUST_USE bool candid_unescape(Bytes written, bool is_blob, Arena *arena, Bytes *out, Error *error);
