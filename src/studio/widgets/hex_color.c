#include "studio/widgets/hex_color.h"

#include "studio/widgets/keys.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned char byte_of(float share) {
    return (unsigned char)lroundf(255 * fminf(fmaxf(share, 0), 1));
}

void sil_write_hex_color(const float rgb[3], char text[8]) {
    snprintf(text, 8, "#%02X%02X%02X", byte_of(rgb[0]), byte_of(rgb[1]), byte_of(rgb[2]));
}

bool sil_read_hex_color(const char *text, float rgba[4]) {
    text += strspn(text, " ");
    text += text[0] == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if ((digits != 6 && digits != 8) || text[digits + strspn(text + digits, " ")] != '\0') {
        return false;
    }
    for (size_t channel = 0; 2 * channel < digits; channel++) {
        const char pair[] = {text[2 * channel], text[2 * channel + 1], '\0'};
        // Three decimals tell all 256 levels apart.
        rgba[channel] = sil_round_short((float)strtol(pair, NULL, 16) / 255, 0.001F);
    }
    return true;
}
