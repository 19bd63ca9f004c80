#include "studio/memory_reserve.hpp"

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "studio/imgui_versions.hpp"

namespace studio {
namespace {

constexpr size_t reserve_size = 8 << 20;

void *reserve;

void spend_reserve() {
    if (reserve == nullptr) {
        std::fputs("sillage: out of memory\n", stderr);
        std::_Exit(EXIT_FAILURE);
    }
    std::free(std::exchange(reserve, nullptr));
}

void *allocate(size_t size, void *) {
    void *block = std::malloc(size + 1);
    for (; block == nullptr; block = std::malloc(size + 1)) {
        spend_reserve();
    }
    return block;
}

} // namespace

MemoryReserve::MemoryReserve() : handler_before_(std::set_new_handler(spend_reserve)) {
    reserve = std::malloc(reserve_size);
    ImGui::SetAllocatorFunctions(allocate, [](void *block, void *) { std::free(block); });
}

MemoryReserve::~MemoryReserve() {
    std::set_new_handler(handler_before_);
    std::free(std::exchange(reserve, nullptr));
}

bool MemoryReserve::is_spent() {
    return reserve == nullptr;
}

} // namespace studio
