// Hashes of results, the same on every platform if the results' bits are.
#ifndef TESTS_PORTABILITY_DIGEST_H
#define TESTS_PORTABILITY_DIGEST_H

#include "sillage/sillage.h"

typedef struct digest {
    char name[48];
    uint64_t hash;
    double reading; // One of the results, as a float, to show how far a mismatch is off.
} digest;

enum { MAX_DIGESTS = 256 };

typedef struct digest_list {
    digest items[MAX_DIGESTS];
    int count;
} digest_list;

// Ends the program, naming `what`, unless it went well.
void require(bool went_well, const char *what);

digest *add_digest(digest_list *list, const char *subject, const char *result);

void digest_bytes(digest *into, const uint8_t *bytes, size_t count);
void digest_word(digest *into, uint64_t word);
void digest_float(digest *into, float value);
void digest_double(digest *into, double value);

// Each of these reads the x of the oldest particle, if there is one.
void digest_samples(digest *into, const sil_system *system);
void digest_pairs(digest *into, const sil_system *system);
void digest_blended(digest *into, const sil_system *system);
void digest_quads(digest *into, const sil_system *system);

// The snapshot's bytes, the checksum and the bounds. Reads the snapshot's size.
void digest_state(digest *into, const sil_system *system);

// Reads the mass.
void digest_field(digest *into, const sil_field *field);

#endif
