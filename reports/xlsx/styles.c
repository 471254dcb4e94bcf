#include "reports/xlsx/tab.h"

static void set_font(lxw_format *format) {
    format_set_font_name(format, "Arial");
    format_set_font_size(format, 10);
}

/* Widths are counted in digits of the first format's font. So if all cells have that font, a number
 * fits its column whichever font a machine takes for it. */
void book_set_font(Book *book) {
    set_font(STAILQ_FIRST(book->file->formats));
}

/* _0 leaves a digit's room before the next column. An amount's two parts read as one number. */
static const char *number_format(Style style) {
    const char *zeros = style.digits ? lasting_printf("%0*d", (int)style.digits, 0) : "";
    switch (style.kind) {
    case STYLE_TEXT:
    case STYLE_BASE_UNITS:
        return "@";
    case STYLE_COUNT:
        return "0_0";
    case STYLE_TOKENS:
    case STYLE_FIRST_DIGITS:
        return lasting_printf("#,##0%s%s%s", style.digits ? "." : "", zeros,
                              style.kind == STYLE_TOKENS ? "_0" : "");
    case STYLE_VAST:
        return "0.00E+00_0";
    case STYLE_LAST_DIGITS:
        return zeros;
    case STYLE_TIME:
        return "yyyy-mm-dd hh:mm:ss";
    default:
        return "General";
    }
}

static void set_alignment(lxw_format *format, StyleKind kind) {
    format_set_align(format, kind == STYLE_SIGNATURE || kind == STYLE_HEADING
                                 ? LXW_ALIGN_VERTICAL_BOTTOM
                                 : LXW_ALIGN_VERTICAL_TOP);
    if (kind <= STYLE_BASE_UNITS)
        format_set_text_wrap(format);
    if (kind <= STYLE_HEADER || kind == STYLE_TEXT || kind >= STYLE_LAST_DIGITS) {
        format_set_align(format, LXW_ALIGN_LEFT);
        return;
    }
    format_set_align(format, LXW_ALIGN_RIGHT);
    format_set_indent(format, kind <= STYLE_BASE_UNITS);
}

static void set_colours(lxw_format *format, Style style) {
    static const lxw_color_t inks[] = {[TONE_GOOD] = 0x14683c,
                                       [TONE_NEUTRAL] = 0x34507c,
                                       [TONE_WAIT] = 0x7d5200,
                                       [TONE_BAD] = 0xa51d24};
    if (style.tone)
        format_set_font_color(format, inks[style.tone]);
    else if (style.kind == STYLE_HEADING)
        format_set_font_color(format, 0x1f4e79);
    if (style.kind == STYLE_HEADER || style.kind == STYLE_NUMBER_HEADER)
        format_set_bg_color(format, 0xdde6f0);
    if (style.kind >= STYLE_SIGNATURE) {
        format_set_bottom(format, LXW_BORDER_THIN);
        format_set_bottom_color(format, style.is_sum || style.kind == STYLE_SIGNATURE ? 0x1b2330
                                                                                      : 0xd9dee6);
    }
    if (style.is_sum)
        format_set_bg_color(format, 0xf0f3f7);
}

static lxw_format *make_format(Book *book, Style style) {
    lxw_format *format = xlsx_made(workbook_add_format(book->file));
    set_font(format);
    if (style.kind <= STYLE_HEADING)
        format_set_font_size(format, style.kind == STYLE_TITLE ? 15 : 12);
    if (style.kind <= STYLE_LABEL || style.kind == STYLE_HEADER ||
        style.kind == STYLE_NUMBER_HEADER || style.is_sum)
        format_set_bold(format);
    format_set_num_format(format, number_format(style));
    set_alignment(format, style.kind);
    set_colours(format, style);
    return format;
}

lxw_format *book_format(Book *book, Style style) {
    FOR_EACH (known, book->styles)
        if (known->style.kind == style.kind && known->style.tone == style.tone &&
            known->style.digits == style.digits && known->style.is_sum == style.is_sum)
            return known->format;
    lxw_format *format = make_format(book, style);
    LIST_PUSH(book->styles, (KnownStyle){style, format});
    return format;
}
