#include "art/png_builder.h"

#include "support/support.h"

static void put(test_bytes *out, const uint8_t *data, size_t size) {
    assert_true(out->size + size <= sizeof out->data);
    for (size_t i = 0; i < size; i++) {
        out->data[out->size++] = data[i];
    }
}

static void put_u32(test_bytes *out, uint32_t value) {
    put(out, (uint8_t[]){value >> 24, value >> 16, value >> 8, value}, 4);
}

static void put_chunk(test_bytes *out, const char *type, const test_bytes *body) {
    put_u32(out, body->size);
    const size_t start = out->size;
    put(out, (const uint8_t *)type, 4);
    put(out, body->data, body->size);
    uint32_t crc = 0xffffffff;
    for (size_t i = start; i < out->size; i++) {
        crc ^= out->data[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
        }
    }
    put_u32(out, ~crc);
}

// A zlib stream of one stored block: a filter byte of 0, then the row.
static test_bytes store_row(const test_bytes *row) {
    const uint8_t length = row->size + 1;
    test_bytes out = BYTES(0x78, 0x01, 1, length, 0, 0xff - length, 0xff, 0);
    put(&out, row->data, row->size);
    uint32_t low = 1;
    uint32_t high = 1;
    for (size_t i = 0; i < row->size; i++) {
        low = (low + row->data[i]) % 65521;
        high = (high + low) % 65521;
    }
    put_u32(&out, high << 16 | low);
    return out;
}

test_bytes build_png(uint32_t width, uint32_t height, const png_parts *parts) {
    test_bytes header = {0};
    put_u32(&header, width);
    put_u32(&header, height);
    put(&header, (uint8_t[]){parts->depth, parts->colour, 0, 0, 0}, 5);

    test_bytes out = BYTES(0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n');
    put_chunk(&out, "IHDR", &header);
    if (parts->palette.size > 0) {
        put_chunk(&out, "PLTE", &parts->palette);
    }
    if (parts->transparency.size > 0) {
        put_chunk(&out, "tRNS", &parts->transparency);
    }
    const test_bytes pixels = store_row(&parts->row);
    put_chunk(&out, "IDAT", &pixels);
    put_chunk(&out, "IEND", &(test_bytes){0});
    return out;
}
