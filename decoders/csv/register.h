/* --register: the names by which people know accounts. */
#pragma once

#include "decoders/base/dict.h"
#include "decoders/value/account.h"

typedef struct {
    Account account;
    bool is_owner; /* it stands for every account of that owner */
} Address;

/* One name, with all the rows that have it. */
typedef struct {
    const char *text;
    const char *gl_code; /* or NULL */
    bool is_ours;
    uint64_t line; /* of its first row */
    LIST(Address) addresses;
} AccountName;

/* Zeroed, it has no names. */
typedef struct {
    const char *path;
    LIST(AccountName *) names; /* in the order of the file */
    bool says_whose;           /* it has a column `ours` */
    LIST(const char *) ignored_columns;
    Dict by_text;
    RowSet by_account; /* each under its ICP identifier too */
    RowSet by_owner;
    bool has_identifiers;
} Register;

/* Fails if the row is at odds with an earlier one. The texts must last. */
MUST_USE bool register_add(Register *names, AccountName row, Address address, Error *error);
/* An identifier shows no owner. After this, that of the account has the account's name. */
void register_note_account(Register *names, const Account *account);

/* In any case and spacing. NULL if it is no name. */
const AccountName *register_find(const Register *names, Bytes text);
/* The account's own name, or else its owner's, or NULL. */
const AccountName *register_name_of(const Register *names, const Account *account);
/* Its owner's, or NULL. */
const AccountName *register_owner_of(const Register *names, const Account *account);
/* The account behind an identifier, if the register knows it; else the same. */
Account register_reveal(const Register *names, const Account *account);
/* Whether the name is the account's own, or its owner's. */
bool register_covers(const Register *names, const AccountName *name, const Account *account);
/* An account's text, or a name with one address. An owner's gives its default account. */
MUST_USE bool register_account(const Register *names, Bytes text, Account *out, Error *error);
