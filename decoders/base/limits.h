/* Every limit on input, in one place. docs/limits.md gives them to users. */
#pragma once

enum {
    MEBIBYTE = 1 << 20,

    /* Nesting in a file. Candid and JSON spend three levels on each level of a block. */
    LIMIT_SYNTAX_DEPTH = 512,
    /* Nesting in a block. Ledgers use three levels. */
    LIMIT_VALUE_DEPTH = 128,
    /* Nesting in a corpus case that is written again. yajl stops at 128. */
    LIMIT_WRITTEN_JSON_DEPTH = 120,
    /* One block, journal entry or tip, once decoded. A whole query reply is at most 3 MiB. */
    LIMIT_RECORD_BYTES = 32 * MEBIBYTE,
    /* One string or number in a text form. */
    LIMIT_TOKEN_BYTES = 16 * MEBIBYTE,
    /* A line of a table that is drawn for a terminal, and the lines of one row. */
    LIMIT_DRAWN_LINE_BYTES = 64 * 1024,
    LIMIT_DRAWN_ROW_LINES = 100,
    /* A table of records. A list within a wrapper is decoded whole, where a bare one streams. */
    LIMIT_WRAPPED_LIST_BYTES = 512 * MEBIBYTE,
    LIMIT_RECORD_COLUMNS = 1000,
    LIMIT_COLUMN_NAME_BYTES = 1024,
    LIMIT_TORN_LINE_BYTES = 64 * 1024,
    /* Each row has a cell for every field of any record, and repeats what stands beside the list.
     */
    LIMIT_FREE_CELLS = 4000000,
    LIMIT_CELLS_PER_VALUE = 32,
    LIMIT_SHARED_CELL_BYTES = 4096,
    /* A workbook is held in memory. It may unpack to the free bytes, and LIMIT_EXPANSION times its
     * size. Excel's longest cell takes 230 KB. */
    LIMIT_WORKBOOK_BYTES = 256 * MEBIBYTE,
    LIMIT_UNPACKED_WORKBOOK_BYTES = 1024 * MEBIBYTE,
    LIMIT_FREE_WORKBOOK_BYTES = MEBIBYTE,
    LIMIT_WORKBOOK_PARTS = 10000,
    LIMIT_WORKBOOK_TEXT_BYTES = MEBIBYTE,
    /* A log, and its pattern. Each byte earns back steps, up to the number at the start. */
    LIMIT_LOG_LINE_BYTES = MEBIBYTE,
    LIMIT_PATTERN_BYTES = 4096,
    LIMIT_PATTERN_GROUPS = 100,
    LIMIT_PATTERN_STEPS = 10000000,
    LIMIT_PATTERN_STEPS_PER_BYTE = 200,
    /* How far compressed data may expand. Indented JSON, the loosest form, reaches about 100. */
    LIMIT_EXPANSION = 500,
    /* What may expand further. One block can be all zeros; a journal is held in memory. */
    LIMIT_FREE_DUMP_BYTES = LIMIT_RECORD_BYTES,
    LIMIT_FREE_TEXT_BYTES = MEBIBYTE / 4,
    LIMIT_COMPRESSION_LAYERS = 2,
    LIMIT_ZSTD_WINDOW_BITS = 27, /* what zstd --ultra and --long use */
    /* One integer. Token amounts take 32 bytes, and decimal conversion is quadratic. */
    LIMIT_NUMBER_BYTES = 4096,
    /* The type table of a Candid message, as in the reference implementation. */
    LIMIT_CANDID_TYPES = 10000,
    LIMIT_CANDID_FIELDS = 100000,
    /* Some Candid values take no bytes, so their number is tied to the bytes read. */
    LIMIT_CANDID_FREE_VALUES = 4096,
    LIMIT_CANDID_VALUES_PER_BYTE = 8,
    /* A file that is read whole: a root key, a certificate or a hash tree. */
    LIMIT_SMALL_FILE_BYTES = 4 * MEBIBYTE,
    /* A canister.cbor. With its delegation, one takes about 2 KB. */
    LIMIT_CANISTER_CERTIFICATE_BYTES = 64 * 1024,
    /* Runs of consecutive blocks in one archive. */
    LIMIT_PAGES = 4000000,
    /* A token's symbol, which reports repeat on every row. */
    LIMIT_SYMBOL_BYTES = 100,
    /* Intents in one journal. */
    LIMIT_INTENTS = 50000000,
    /* Tip certificates in one archive. */
    LIMIT_TIPS = 10000,
    /* What the exporter takes from a replica, and how far it follows archives to archives. */
    LIMIT_REPLY_BYTES = 8 * MEBIBYTE,
    LIMIT_CALLBACK_DEPTH = 4,
    /* Ledgers that it exports at once, and the connections that they share besides their own. */
    LIMIT_EXPORTS_AT_ONCE = 64,
    LIMIT_SHARED_CONNECTIONS = 32,
    /* What the probe asks for: balances, and again allowances; of each, those that should be 0; and
     * about so many blocks by a second method. */
    LIMIT_PROBED_FIGURES = 5000,
    LIMIT_PROBED_ZEROS = 100,
    LIMIT_PROBED_BLOCKS = 200000,
    /* How far it measures, and what its scenarios may burn in all. */
    LIMIT_PROBED_MEMO_BYTES = 4096,
    LIMIT_PROBED_WINDOW_DAYS = 366,
    LIMIT_BURNED_FEES = 10,
    LIMIT_SCENARIO_STEPS = 1000,
    LIMIT_SCENARIO_ACCOUNTS = 32,
    LIMIT_SCENARIO_WAIT_MINUTES = 5,
    LIMIT_KEY_FILE_BYTES = 16 * 1024,
    /* Different block types and fields that diff keeps count of. */
    LIMIT_CENSUS_ENTRIES = 100000,
    /* Problems or warnings of one kind that a report lists. The rest are counted. */
    LIMIT_LISTED_PER_KIND = 20,
    LIMIT_UNJOURNALED = 1000,
    /* Blocks that a question lists. A spreadsheet's cell holds the most. Very many questions share
     * the total, down to the fewest. */
    LIMIT_QUESTION_BLOCKS = 2500,
    LIMIT_QUESTION_BLOCKS_IN_ALL = 500000,
    LIMIT_QUESTION_BLOCKS_AT_LEAST = 3,
    /* Equal calls without a stamp, in flight together, for which --complete tries every way of
     * sharing out the blocks. More are found only if each of their sends has a block. */
    LIMIT_SHARED_CALLS = 64,
    LIMIT_SHARED_BLOCKS = 256,
    /* Movements that one row of a cash book is tried against for a near miss. */
    LIMIT_NEAR_MISSES = 64,
    /* Steps spent on moving matches to make room for other rows. Past them, a row is an item. */
    LIMIT_REMATCH_STEPS = 1000000,
    LIMIT_REMATCH_STEPS_PER_ROW = 50,
    /* Of a price. */
    LIMIT_PRICE_DECIMALS = 36,
    LIMIT_THREADS = 64,
};

/* Leaves room for a log length, and for arithmetic on ids, within 64 bits. */
#define LIMIT_BLOCK_ID 0x7fffffffffffffffULL
