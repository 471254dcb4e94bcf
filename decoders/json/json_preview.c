#include "decoders/json/json.h"

enum {
    PREVIEW_BYTES = 256 * 1024
};

typedef struct {
    JsonViewer *view;
    void *context;
    bool has_seen;
} Preview;

static bool show(void *context, Node *node, const Node *holder, uint64_t line, Error *error) {
    (void)line, (void)error;
    Preview *preview = context;
    preview->has_seen = true;
    preview->view(preview->context, node, holder);
    return true;
}

bool json_preview(Input *input, const char *streamed_field, JsonViewer *view, void *context,
                  Error *error) {
    static const size_t sizes[] = {PREVIEW_BYTES, LIMIT_RECORD_BYTES};
    Preview preview = {view, .context = context};
    for (size_t i = 0; i < COUNT_OF(sizes) && !preview.has_seen; i++) {
        if (!input_fill(input, sizes[i], error))
            return false;
        Input start =
            input_of_bytes(bytes_of(input->window.data, min_size(input->window.size, sizes[i])));
        Arena arena = {0};
        Builder builder;
        Error is_cut; /* or broken, which the reading proper will say */
        builder_init(&builder, &arena,
                     &(NodeSink){show, &preview, .streamed_field = streamed_field}, &is_cut);
        preview.has_seen |= json_read_sequence(&start, &builder);
        arena_free(&arena);
    }
    return true;
}
