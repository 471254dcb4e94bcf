#include "audit/wording/question.h"

#include "audit/wording/cause.h"
#include "decoders/value/text.h"

/* The look-back that is offered. */
#define SHORT_LOOK_BACK HOUR

const char *option_text(const char *name, const char *field, const char *text, Arena *arena) {
    Buffer option = {0};
    shell_append_option(&option, name, arena_printf(arena, "%s=%s", field, text));
    return arena_adopt(arena, &option) + strlen(" ");
}

static Question offering(const char *option, const char *text) {
    return (Question){"option", text, option};
}

static bool has_dated_sends(const Intent *intent) {
    FOR_EACH (send, intent->sends)
        if (!HAS(send->sent_at) && !HAS(send->answered_at))
            return false;
    return true;
}

static Question of_lifetime(const Facts *call) {
    if (call->verdict.ground != GROUND_NEVER_CLOSES || !has_dated_sends(call->intent) ||
        HAS(call->ledger->archive->rules.send_lifetime))
        return (Question){0};
    return offering("--send-lifetime 10m",
                    "Is it true that no send can execute more than 10 minutes after it ended, as "
                    "with an agent that signs and sends at once?");
}

/* While nothing shows the journal's zone to be right, a block of that day may be the call itself.
 */
static Question of_look_back(const Facts *call) {
    bool times_hold =
        HAS(call->intent->call.asked.stamp) || call->ledger->journal.amounts_are_right;
    uint64_t start = time_minus(intent_time(call->intent).value,
                                times_hold ? SHORT_LOOK_BACK : MOST_HOURS_APART * HOUR);
    if (call->execution.fate != FATE_NOT_EXECUTED || call->resembling->latest >= start)
        return (Question){0};
    return offering("--lookback 1h",
                    "Only earlier blocks resemble these. Is it true that none of them was paid, by "
                    "an earlier try or by hand, more than an hour before its call?");
}

static Question of_keys(const Facts *call, Arena *arena) {
    JournalColumns columns = call->ledger->run->journal->columns;
    if (!columns.id || columns.key || call->resembling->intent_has_the_memo)
        return of_look_back(call);
    return offering(option_text("--column", "key", columns.id, arena),
                    "Other rows have the parties and amounts of these. Is it true that each row is "
                    "a payment of its own, and that none is a retry of another?");
}

static Question of_word(const Facts *call, Arena *arena) {
    const char *word = intent_unexplained_send(call->intent)->outcome_name;
    return offering(
        option_text("--means", word, "KIND", arena),
        arena_printf(arena,
                     "What does %s mean? Its KIND is unsent (it was never sent), refused "
                     "(it was tried, and cannot have executed), unknown or paid.",
                     *word ? arena_printf(arena, "the outcome \"%s\"", word) : "an empty outcome"));
}

static Question of_column(const Facts *call, const char *field, const char *column, Arena *arena) {
    if (!call->ledger->run->journal->columns.id)
        return (Question){0};
    return offering(
        option_text("--column", field, column, arena),
        arena_printf(arena, "Does the ignored column \"%s\" give each row's %s?", column, field));
}

static Question of_disagreement(const Facts *call, Arena *arena) {
    Cause cause = call->ledger->cause;
    PrincipalText token = principal_text(&call->intent->ledger);
    if (cause.sentence)
        return (Question){
            cause.option ? "option" : way_name(WAY_JOURNAL),
            arena_printf(arena,
                         "Entries that were paid on %s disagree with their blocks: %s. Is "
                         "that so of every entry?",
                         token.text, cause.sentence),
            cause.option};
    return (Question){
        way_name(WAY_JOURNAL),
        .text = arena_printf(arena,
                             "Why do entries that were paid on %s disagree with the "
                             "proven history? Correct them, or say with settle what happened.",
                             token.text)};
}

/* Zeroed, if there is no more to ask than the way out does. */
static Question particular_question(const Judgement *judgement, Arena *arena) {
    const Facts *call = judgement->facts;
    switch (judgement->doubt.kind) {
    case DOUBT_STATUS:
        return of_lifetime(call);
    case DOUBT_BLOCK_RESEMBLES:
    case DOUBT_ELEMENT_RESEMBLES:
        return of_look_back(call);
    case DOUBT_INTENT_RESEMBLES:
        return of_keys(call, arena);
    case DOUBT_WORD_UNEXPLAINED:
        return of_word(call, arena);
    case DOUBT_STATUS_IGNORED:
        return of_column(call, "outcome", call->ledger->run->journal->ignored_status, arena);
    case DOUBT_OTHER_LEDGER:
        return of_column(call, "ledger", call->intent->other_ledger->column, arena);
    case DOUBT_DELIVERY_FAILED:
    case DOUBT_REIMBURSED:
        return (Question){
            way_name(WAY_JOURNAL),
            .text = "These executed, but may not have delivered. Is each still owed? If so, "
                    "journal a new attempt under its key."};
    case DOUBT_ENTRY_DISAGREES:
    case DOUBT_JOURNAL_DISAGREES:
        return of_disagreement(call, arena);
    default:
        return (Question){0};
    }
}

Question question_of(const Judgement *judgement, Arena *arena) {
    static const char *const by_way[] = {
        [WAY_BLOCKS] = "For each of these, is one of its blocks the payment? --format decisions "
                       "gives a table to answer in.",
        [WAY_KEY] = "Which of these are attempts at one payment? Give one key to one payment, and "
                    "two to two.",
        [WAY_OUTCOME] = "Did each of these execute? No export can tell. --format decisions gives a "
                        "table to answer in.",
        [WAY_UNPAID] = "Which of the payments that share a block went without?",
        [WAY_INTENT] = "Has the call that each of these depends on been decided? They need no "
                       "answer of their own.",
        [WAY_JOURNAL] = "What should these entries say? The advice of each names what is wrong.",
    };
    Question question = particular_question(judgement, arena);
    Way way = way_of(judgement);
    if (question.text)
        return question;
    if (way != WAY_ARCHIVE)
        return (Question){way_name(way), .text = by_way[way]};
    const char *why = doubt_in_words(judgement, arena);
    return (Question){way_name(way),
                      .text = arena_printf(arena,
                                           why == judgement->facts->words.remedy
                                               ? "Can you give better evidence? %s"
                                               : "Can you give better evidence? As it is, %s.",
                                           why)};
}
