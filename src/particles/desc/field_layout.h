// To be deleted: include particles/desc/desc.h instead.
#include "particles/desc/desc.h"
