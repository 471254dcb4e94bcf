/* Telling a line of totals by its words. */
#include "decoders/csv/sheet.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

static bool is_word_for_total(Bytes word) {
    enum {
        LONGEST = 24
    }; /* so an address is passed over at once */
    static const char *const words[] = {
        "total",       "totals",      "subtotal",      "sum",           "summe",
        "gesamt",      "totale",      "totaal",        "totalt",        "gesamtsumme",
        "insgesamt",   "totaux",      "somme",         "suma",          "soma",
        "summa",       "razem",       "zwischensumme", "zwischentotal", "monatssumme",
        "monatstotal", "jahressumme", "jahrestotal",   "gesamttotal",   "sous-total",
        "grandtotal"};
    if (word.size > LONGEST || !word.size || is_digit(word.data[0]))
        return false;
    uint8_t initial = csv_initial(word);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if ((uint8_t)words[i][0] == initial && csv_names_agree(word, bytes_of_text(words[i])))
            return true;
    return false;
}

bool cell_says_total(Bytes cell) {
    cell = text_trim(cell);
    for (size_t start = 0, end = 0; end <= cell.size; end++) {
        if (end < cell.size && cell.data[end] != ' ' && cell.data[end] != ':')
            continue;
        if (is_word_for_total(bytes_after(bytes_of(cell.data, end), start)))
            return true;
        start = end + 1;
    }
    return false;
}

bool row_is_total(const CsvRow *row) {
    for (size_t i = 0; i < row->count; i++)
        if (cell_says_total(row->cells[i]))
            return true;
    return false;
}
