/* The steps of books that have files of their own. */
#pragma once

#include "audit/commands/commands.h"

/* From --owner, --account and the register. */
MUST_USE bool books_read_company(Result *base, Parties *parties, Error *error);
/* Lists those that no archive shows. */
void books_list_unseen(BooksResult *result, const Parties *parties);
/* Proves each ledger, and makes its company. */
MUST_USE bool books_replay(BooksResult *result, const Parties *parties, Error *error);

MUST_USE bool books_read_procedures(BooksResult *result, Error *error);
void books_assume_for_procedures(BooksResult *result);
