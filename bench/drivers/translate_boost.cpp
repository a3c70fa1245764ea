// The peer for translation: translate_boost [GLOSSARY] <TEXT
//
// A tokenizer over boost::unordered_flat_map, which copies no key and allocates nothing per word.
// It knows nothing of case, Unicode or addresses. Without a glossary it only copies the text, which
// shows what reading and copying cost.
#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <unistd.h>
#include <vector>

namespace {

constexpr size_t block_bytes = 1 << 16;

struct Meaning {
    const char *translation = nullptr; // null if the key only starts a phrase
    uint32_t length = 0;
    bool goes_on = false;
};

using Glossary = boost::unordered_flat_map<std::string_view, Meaning>;

Glossary index_glossary(std::string_view lines) {
    Glossary glossary;
    glossary.reserve(static_cast<size_t>(std::count(lines.begin(), lines.end(), '\n')));
    while (!lines.empty()) {
        const size_t tab = lines.find('\t');
        const size_t end = lines.find('\n');
        for (size_t space = 0; space < tab; space++) {
            if (lines[space] == ' ') {
                glossary[lines.substr(0, space)].goes_on = true;
            }
        }
        Meaning &meaning = glossary[lines.substr(0, tab)];
        meaning.translation = lines.data() + tab + 1;
        meaning.length = static_cast<uint32_t>(end - tab - 1);
        lines.remove_prefix(end + 1);
    }
    return glossary;
}

class Output {
  public:
    void append(const char *bytes, size_t length) {
        if (length > buffer.size() - used) {
            flush();
            buffer.resize(std::max(buffer.size(), length));
        }
        std::memcpy(buffer.data() + used, bytes, length);
        used += length;
    }

    void flush() {
        if (write(STDOUT_FILENO, buffer.data(), used) != static_cast<ssize_t>(used)) {
            _exit(2);
        }
        used = 0;
    }

  private:
    std::vector<char> buffer = std::vector<char>(2 * block_bytes);
    size_t used = 0;
};

const std::array<bool, 256> word_bytes = [] {
    std::array<bool, 256> table{};
    for (size_t byte = 0; byte < table.size(); byte++) {
        table[byte] = byte >= 0x80 || std::isalnum(static_cast<int>(byte));
    }
    return table;
}();

bool in_word(const char *at) {
    return word_bytes[static_cast<uint8_t>(*at)];
}

const char *end_of_word(const char *at) {
    while (in_word(at)) {
        at++;
    }
    return at;
}

// The text is whole lines.
void translate(const Glossary &glossary, const char *at, const char *end, Output &out) {
    const char *copied = at;
    while (at < end) {
        if (!in_word(at)) {
            at++;
            continue;
        }
        const char *start = at;
        const Meaning *longest = nullptr;
        at = end_of_word(at);
        for (const char *reach = at;; reach = end_of_word(reach + 1)) {
            const auto found = glossary.find(std::string_view(start, reach));
            if (found == glossary.end()) {
                break;
            }
            if (found->second.translation) {
                longest = &found->second;
                at = reach;
            }
            if (!found->second.goes_on || *reach != ' ') {
                break;
            }
        }
        if (longest) {
            out.append(copied, static_cast<size_t>(start - copied));
            out.append(longest->translation, longest->length);
            copied = at;
        }
    }
    out.append(copied, static_cast<size_t>(end - copied));
}

} // namespace

int main(int argc, char **argv) {
    std::ostringstream source;
    if (argc > 1) {
        source << std::ifstream(argv[1]).rdbuf();
    }
    const Glossary glossary = index_glossary(source.view());
    std::vector<char> block(block_bytes);
    Output out;
    size_t held = 0;
    for (ssize_t got; (got = read(STDIN_FILENO, block.data() + held, block_bytes - held)) > 0;) {
        const std::string_view text(block.data(), held + static_cast<size_t>(got));
        const size_t whole = text.rfind('\n') + 1;
        if (glossary.empty()) {
            out.append(text.data(), whole);
        } else {
            translate(glossary, text.data(), text.data() + whole, out);
        }
        held = text.size() - whole;
        std::memmove(block.data(), text.data() + whole, held);
    }
    out.flush();
    return held == 0 ? 0 : 2;
}
