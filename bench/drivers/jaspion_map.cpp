// The contest's usual solution: std::unordered_map, with streams that are not synchronised.
#include <iostream>
#include <string>
#include <unordered_map>

static void translate(const std::unordered_map<std::string, std::string> &glossary,
                      const std::string &line) {
    std::string word;
    const char *joint = "";
    for (size_t start = 0; (start = line.find_first_not_of(' ', start)) != std::string::npos;
         start += word.size()) {
        word.assign(line, start, line.find(' ', start) - start);
        auto found = glossary.find(word);
        const std::string &text = found == glossary.end() ? word : found->second;
        if (!text.empty()) {
            std::cout << joint << text;
            joint = " ";
        }
    }
    std::cout << '\n';
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    size_t instances = 0;
    std::cin >> instances;
    std::string word, line;
    while (instances-- > 0) {
        size_t pairs = 0, lines = 0;
        std::cin >> pairs >> lines;
        std::getline(std::cin, line);
        std::unordered_map<std::string, std::string> glossary;
        glossary.reserve(pairs);
        while (pairs-- > 0 && std::getline(std::cin, word) && std::getline(std::cin, line)) {
            glossary[word] = line;
        }
        while (lines-- > 0 && std::getline(std::cin, line)) {
            translate(glossary, line);
        }
        std::cout << '\n';
    }
}
