// Exceptions through destructors, virtual calls, templates and the standard library.
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <vector>

namespace shapes {
struct Shape {
  virtual ~Shape() { std::puts("shape gone"); }
  virtual double area() const = 0;
};
struct Named {
  const char *name = "unnamed";
  virtual ~Named() = default;
};
struct Square : Shape, virtual Named {
  double side;
  explicit Square(double side) : side(side) {
    if (side < 0) throw std::invalid_argument("negative side");
  }
  double area() const override { return side * side; }
};
inline int made = std::puts("statics ready") > 0;
} // namespace shapes

struct Guard {
  int id;
  ~Guard() { std::printf("leaving %d\n", id); }
};

template <typename Thrown> [[gnu::noinline]] void descend(int depth, Thrown thrown) {
  Guard guard{depth};
  if (depth == 0) throw thrown;
  descend(depth - 1, thrown);
}

int main(int argc, char **) {
  std::vector<std::unique_ptr<shapes::Shape>> all;
  for (double side : {2.0, -1.0, 3.5}) {
    try {
      all.push_back(std::make_unique<shapes::Square>(side * argc));
      shapes::made++;
    } catch (const std::logic_error &error) {
      std::printf("caught %s\n", error.what());
    }
  }
  auto measure = &shapes::Shape::area;
  for (auto &shape : all)
    std::printf("%s %g\n", dynamic_cast<shapes::Named &>(*shape).name, (shape.get()->*measure)());
  try {
    try {
      descend(2, 7L);
    } catch (int) {
      std::puts("wrong handler");
    } catch (...) {
      static Guard once{99};
      throw;
    }
  } catch (long code) {
    std::printf("code %ld, made %d\n", code, shapes::made);
  }
}
