#include "import/pixi_path.h"

#include <math.h>
#include <string.h>

#include "import/job.h"
#include "io/parse.h"

static bool take(const char **text, const char *word) {
    *text += strspn(*text, " \t");
    const bool is_there = strncmp(*text, word, strlen(word)) == 0;
    *text += is_there ? strlen(word) : 0;
    return is_there;
}

static bool take_number(const char **text, double *number) {
    if (take(text, "PI")) {
        *number = SIL_IMPORT_PI;
        return true;
    }
    const size_t length = strspn(*text, "0123456789.");
    *text += length;
    return sil_parse_decimal(*text - length, length, '.', number);
}

// Takes factors into `product` up to the `unknown`, which must be a factor and no divisor.
static bool take_up_to(const char **text, const char *unknown, double *product) {
    bool divides = false;
    for (;;) {
        *product *= take(text, "-") ? -1 : 1;
        double number = 1;
        if (take(text, unknown)) {
            return !divides;
        }
        if (!take_number(text, &number)) {
            return false;
        }
        *product = divides ? *product / number : *product * number;
        divides = take(text, "/");
        if (!divides && !take(text, "*")) {
            return false;
        }
    }
}

static bool take_rest(const char **text, double *product) {
    for (bool divides = take(text, "/"); divides || take(text, "*"); divides = take(text, "/")) {
        double number = 1;
        *product *= take(text, "-") ? -1 : 1;
        if (!take_number(text, &number)) {
            return false;
        }
        *product = divides ? *product / number : *product * number;
    }
    return true;
}

bool sil_parse_sine_path(const char *formula, double *amplitude, double *frequency) {
    const char **const text = &formula;
    *amplitude = *frequency = 1;
    return take_up_to(text, "sin", amplitude) && take(text, "(") &&
           take_up_to(text, "x", frequency) && take_rest(text, frequency) && take(text, ")") &&
           take_rest(text, amplitude) && formula[strspn(formula, " \t")] == '\0' &&
           fabs(*amplitude) < 1e9 && fabs(*frequency) > 1e-9 && fabs(*frequency) < 1e3;
}
