// Makes a glossary and a text for it: translate_data ENTRIES PHRASE_PERCENT BYTES GLOSSARY TEXT
//
// The vocabulary is made of Portuguese-like syllables, and is twice the size of the glossary. The
// text draws on it by Zipf's law, and half of the draws are entries.
#include <cmath>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <iterator>
#include <random>
#include <string>
#include <unordered_set>
#include <vector>

namespace {

// The engine's output is standard, but that of the library's distributions is not.
std::mt19937_64 engine(1);

size_t below(size_t bound) {
    return engine() % bound;
}

size_t zipf_rank(size_t count) {
    double uniform = static_cast<double>(engine() >> 11) * 0x1p-53;
    return static_cast<size_t>(std::pow(static_cast<double>(count + 1), uniform)) - 1;
}

std::string random_word() {
    static const char *const onsets[] = {"b", "c", "d", "f", "g", "l",  "m",  "n",
                                         "p", "r", "s", "t", "v", "ch", "pr", ""};
    static const char *const vowels[] = {"a", "e", "i", "o", "u", "a", "e", "o", "as", "em"};
    static const char *const accented[] = {"á", "é", "ê", "í", "ó", "ú", "ão", "ações"};
    std::string word;
    for (size_t syllables = 1 + below(5); syllables > 0; syllables--) {
        word += onsets[below(std::size(onsets))];
        word += below(12) ? vowels[below(std::size(vowels))] : accented[below(std::size(accented))];
    }
    return word;
}

template <typename Maker> std::vector<std::string> distinct(size_t count, Maker make) {
    std::unordered_set<std::string> seen;
    std::vector<std::string> items;
    while (items.size() < count) {
        if (auto [item, is_new] = seen.insert(make()); is_new) {
            items.push_back(*item);
        }
    }
    return items;
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 6) {
        std::cerr << "usage: translate_data ENTRIES PHRASE_PERCENT BYTES GLOSSARY TEXT\n";
        return 2;
    }
    const size_t entry_count = std::stoul(argv[1]);
    const size_t phrase_percent = std::stoul(argv[2]);
    const size_t phrase_count = entry_count * phrase_percent / 100;
    const size_t word_count = entry_count - phrase_count;

    // Words at even places are entries, and those at odd places are not.
    const auto words = distinct(2 * word_count, random_word);
    const auto draw_word = [&] { return words[2 * zipf_rank(word_count) + below(2)]; };
    const auto phrases = distinct(phrase_count, [&] {
        std::string phrase = draw_word();
        for (size_t more = 1 + below(3); more > 0; more--) {
            phrase += ' ' + draw_word();
        }
        return phrase;
    });

    std::ofstream glossary(argv[4]);
    for (size_t i = 0; i < entry_count; i++) {
        glossary << (i < word_count ? words[2 * i] : phrases[i - word_count]) << '\t'
                 << random_word() << '\n';
    }
    std::ofstream text(argv[5]);
    for (size_t written = 0, wanted = std::stoul(argv[3]); written < wanted;) {
        std::string line;
        for (size_t items = 5 + below(15); items > 0; items--) {
            line += below(200) < phrase_percent ? phrases[zipf_rank(phrase_count)] : draw_word();
            line += items == 1 ? ".\n" : below(12) ? " " : ", ";
        }
        text << line;
        written += line.size();
    }
    return glossary.flush() && text.flush() ? 0 : 2;
}
