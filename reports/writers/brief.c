#include "reports/writers/brief.h"

enum {
    MOST_ITEM_LINES = 40
};

typedef struct {
    Buffer text;
    size_t lines;
    bool is_cut;
} Item;

typedef struct {
    const char *title;
    bool is_aside;
    Item heading;
    LIST(Item) kept;
    size_t kept_lines;
    size_t count; /* of its items, kept or not */
    bool is_shown;
    size_t shown;
} Section;

struct Brief {
    LIST(Section) sections;
    Item *open; /* NULL if it is only counted */
};

size_t count_lines(Bytes lines) {
    size_t count = 0;
    for (size_t i = 0; i < lines.size; i++)
        count += lines.data[i] == '\n';
    return count;
}

static Section *last_section(const Brief *brief) {
    return &brief->sections.items[brief->sections.count - 1];
}

Brief *brief_new(void) {
    Brief *brief = allocate(1, sizeof *brief);
    brief_section(brief, "", false);
    return brief;
}

void brief_section(Brief *brief, const char *title, bool is_aside) {
    LIST_PUSH(brief->sections, (Section){title, .is_aside = is_aside});
    brief->open = &last_section(brief)->heading;
}

bool brief_item(Brief *brief) {
    Section *section = last_section(brief);
    section->count++;
    brief->open = NULL;
    if (section->kept_lines > BRIEF_LINES)
        return false;
    LIST_PUSH(section->kept, (Item){0});
    brief->open = &section->kept.items[section->kept.count - 1];
    return true;
}

void brief_passage(Brief *brief, Bytes lines) {
    Item *item = brief->open;
    if (!item || item->is_cut)
        return;
    item->is_cut = item->lines + count_lines(lines) >= MOST_ITEM_LINES;
    if (item->is_cut)
        lines = BYTES("    ... " BRIEF_HINT "\n");
    buffer_append(&item->text, lines);
    item->lines += count_lines(lines);
    last_section(brief)->kept_lines += count_lines(lines);
}

size_t brief_lines(const Brief *brief) {
    size_t lines = 0;
    FOR_EACH (section, brief->sections)
        lines += section->kept_lines;
    return lines;
}

static bool take_room(size_t *room, size_t lines) {
    bool fits = lines <= *room;
    *room -= fits ? lines : 0;
    return fits;
}

/* The last item takes the place of the line that would have counted it. */
static bool show_next(Section *section, size_t *room) {
    if (!section->is_shown || section->shown == section->kept.count)
        return false;
    size_t freed = section->shown + 1 == section->count;
    size_t left = *room + freed;
    if (!take_room(&left, section->kept.items[section->shown].lines))
        return false;
    *room = left;
    section->shown++;
    return true;
}

static void show_heading(Section *section, size_t *room) {
    section->is_shown = take_room(room, section->heading.lines + (section->count > 0));
}

static void share_out(Brief *brief, size_t room) {
    bool is_whole = brief_lines(brief) <= room;
    Section *summary = brief->sections.items;
    FOR_EACH (section, brief->sections)
        if (!is_whole && !section->is_aside)
            show_heading(section, &room);
    for (size_t others = room / 2; room > others && show_next(summary, &room);) {
    }
    for (bool grows = true; grows;) {
        grows = false;
        FOR_EACH (section, brief->sections)
            grows |= show_next(section, &room);
    }
    FOR_EACH (section, brief->sections) {
        if (!section->is_shown && take_room(&room, section->kept_lines)) {
            section->is_shown = true;
            section->shown = section->count;
        }
    }
}

static void write_item(const Item *item, FILE *stream) {
    if (item->text.size)
        fwrite(item->text.data, 1, item->text.size, stream);
}

Titles brief_write(Brief *brief, size_t room, FILE *stream) {
    Titles left_out = {0};
    share_out(brief, room);
    FOR_EACH (section, brief->sections) {
        if (!section->is_shown) {
            LIST_PUSH(left_out, section->title);
            continue;
        }
        write_item(&section->heading, stream);
        for (size_t i = 0; i < section->shown; i++)
            write_item(&section->kept.items[i], stream);
        if (section->shown < section->count)
            fprintf(stream, "  ... %zu %snot shown. " BRIEF_HINT "\n",
                    section->count - section->shown, section->shown ? "more " : "");
    }
    return left_out;
}
