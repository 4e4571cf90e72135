// The standard library, whose debug information nests deeply.
#include <algorithm>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <regex>
#include <string>
#include <variant>
#include <vector>

using Value = std::variant<long, std::string>;

int main() {
  const std::regex setting(R"((\w+)=(\d+|\w+))");
  auto seen = std::make_shared<std::map<std::string, std::vector<Value>>>();
  std::function<Value(const std::string &)> convert = [](const std::string &text) -> Value {
    if (std::isdigit(text[0])) return std::stol(text);
    return text;
  };
  std::smatch parts;
  for (std::string line; std::getline(std::cin, line);)
    if (std::regex_search(line, parts, setting)) (*seen)[parts[1]].push_back(convert(parts[2]));
  for (auto &[key, values] : *seen) {
    std::sort(values.begin(), values.end());
    std::visit([&](auto &least) { std::cout << key << ' ' << least << '\n'; }, values[0]);
  }
}
