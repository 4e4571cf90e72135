// Exceptions, templates, inheritance and coroutines, with little of the library.
#include <coroutine>
#include <new>
#include <typeinfo>

namespace shapes {
struct Named {
  virtual ~Named() = default;
  virtual const char *name() const { return typeid(*this).name(); }
};
struct Sized : virtual Named { virtual double area() const = 0; };
struct Counted : virtual Named {
  static inline int live = 0;
  Counted() { live++; }
  ~Counted() override { live--; }
};
enum class Unit : unsigned char { metre, inch };

template <typename T, int Sides> class Polygon final : public Sized, Counted {
  T lengths[Sides]{};
  Unit unit : 2 = Unit::inch;

public:
  template <typename... Each> explicit Polygon(Each... each) : lengths{T(each)...} {
    if (((each < 0) || ...)) throw Sides;
  }
  double area() const override { return lengths[0] * lengths[Sides - 1]; }
};
} // namespace shapes

using namespace shapes;
void observe(const Named &);
template <int N> struct Tower : Tower<N - 1> { char level = N; };
template <> struct Tower<0> { long base; };
Tower<24> tower;

double attempt(int side, double (Sized::*measure)() const) try {
  static Polygon<int, 3> first(side, 2, 3);
  thread_local Counted visitor;
  Named *other = new Polygon<float, 4>(1, 2, side, 4);
  observe(*other);
  auto twice = [&, by = 2](auto &shape) noexcept { return by * (shape.*measure)(); };
  double total = twice(first) + twice(dynamic_cast<Sized &>(*other));
  delete other;
  return total;
} catch (int sides) {
  return -sides;
} catch (const std::bad_alloc &) {
  throw;
} catch (...) {
  return 0;
}

struct Numbers {
  struct promise_type {
    int last;
    Numbers get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int value) { last = value; return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

Numbers count(int limit) {
  for (int i = 0; i < limit; i++) co_yield i;
}
