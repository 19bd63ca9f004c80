// ImGui and the C++ library cannot go on from a failed allocation, so they get a reserve to live on
// until the tool has put its work away. If that runs out too, the program ends with a message.
#ifndef SIL_STUDIO_MEMORY_RESERVE_HPP
#define SIL_STUDIO_MEMORY_RESERVE_HPP

#include <new>

namespace studio {

// There is one at a time.
class MemoryReserve {
  public:
    MemoryReserve();
    ~MemoryReserve();
    MemoryReserve(const MemoryReserve &) = delete;
    MemoryReserve &operator=(const MemoryReserve &) = delete;

    static bool is_spent();

  private:
    std::new_handler handler_before_;
};

} // namespace studio

#endif
