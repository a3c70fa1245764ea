#include "sources/table/heading.h"

#include "sources/scan.h"
#include "text/letters.h"

enum { LONGEST_HEADING = 64, WORD_ROOM = LONGEST_HEADING * VB_UTF8_MAX + 3 };

/* Each list is words in lower case and without accents, between spaces. */
static const char *const names[] = {
    [VB_HEADING_ASIDE] = " id index rank pos position note notes nota notas comment comments "
                         "comentario obs category categoria type tipo class classe codigo code ",
    [VB_HEADING_ENTRY] =
        " word words term terms entry entries source src original headword lemma token key phrase "
        "expression name item product form query keyword ngram unigram front palavra palavras "
        "termo termos entrada verbete origem fonte expressao frase lema nome produto forma "
        "vocabulo palabra termino origen mot terme wort begriff quelle parola termine слово "
        "термин 単語 用語 原文 ",
    [VB_HEADING_TRANSLATION] =
        " translation translations translated target tgt trg meaning definition gloss replacement "
        "equivalent destination traducao traducoes destino alvo significado definicao equivalente "
        "traduccion traduction cible ubersetzung ziel traduzione перевод 訳 訳語 翻訳 意味 ",
    [VB_HEADING_COUNT] = " count counts cnt frequency frequencies freq occurrences weight total "
                         "hits contagem frequencia ocorrencias quantidade qtd qtde peso frecuencia "
                         "conteo frequence anzahl haufigkeit frequenza частота 頻度 "};

static const char *const languages[] = {" pt por ptbr portuguese portugues portugais ",
                                        " en eng english ingles anglais englisch 英語 ",
                                        " es spa spanish espanhol espanol ",
                                        " fr fra french frances francais ",
                                        " de deu german alemao aleman deutsch ",
                                        " it ita italian italiano ",
                                        " ja jp jpn japanese japones romaji 日本語 ",
                                        " ru rus russian russo русский ",
                                        " zh zho chinese chines 中文 ",
                                        " ko kor korean coreano ",
                                        " nl nld dutch holandes nederlands ",
                                        " pl pol polish polones polski ",
                                        " sv swe swedish sueco ",
                                        " tr tur turkish turco ",
                                        " ar ara arabic arabe ",
                                        " cs ces czech ",
                                        " uk ukr ukrainian ",
                                        " fi finnish finlandes suomi ",
                                        " hu hungarian hungaro magyar ",
                                        " ro romanian romeno ",
                                        " vi vietnamese vietnamita ",
                                        " th thai tailandes ",
                                        " eo esperanto ",
                                        " greek grego ",
                                        " hebrew hebraico ",
                                        " hindi ",
                                        " danish dinamarques dansk ",
                                        " norwegian noruegues norsk ",
                                        " catalan catalao catala ",
                                        " latin latim "};

/* Names that head a table only together: either alone is a word like any other. */
static const char couples[] =
    " from,to de,para key,value chave,valor find,replace search,replace old,new before,after "
    "antes,depois input,output entrada,saida front,back frente,verso wrong,right wrong,correct "
    "errado,certo errado,correto typo,correction erro,correcao ";

/* Words that may follow the first without changing the meaning: "termo em inglês", "pt-BR". */
static const char fillers[] = " text texto language lang idioma lingua em in of de do da br brasil "
                              "brazil us gb uk mx ca cn tw ";

static bool lists(const char *list, const char *spaced_word) {
    return list && strstr(list, spaced_word);
}

static vb_heading heading_of_word(const char *spaced_word) {
    for (uint32_t i = 0; i < VB_LENGTH(names); i++) {
        if (lists(names[i], spaced_word)) {
            return (vb_heading){(vb_heading_kind)i, 0};
        }
    }
    for (uint32_t i = 0; i < VB_LENGTH(languages); i++) {
        if (lists(languages[i], spaced_word)) {
            return (vb_heading){VB_HEADING_LANGUAGE, i};
        }
    }
    return (vb_heading){VB_HEADING_NONE, 0};
}

/* Writes the next word as the lists have it, with a space at each end. False if there is none. */
static bool next_word(verbete_text text, size_t *at, char *out) {
    size_t length = 0;
    out[length++] = ' ';
    while (*at < text.length) {
        uint32_t code = vb_utf8_next(text, at);
        if (!vb_is_word_part(code) && length > 1) {
            break;
        }
        if (vb_is_word_part(code) && !vb_is_loose_accent(code)) {
            length += vb_utf8_put(out + length, vb_base(code));
        }
    }
    memcpy(out + length, " ", 2);
    return length > 1;
}

vb_heading vb_heading_of(verbete_text cell) {
    const vb_heading none = {VB_HEADING_NONE, 0};
    if (cell.length > LONGEST_HEADING) {
        return none;
    }
    vb_heading heading = none;
    char word[WORD_ROOM];
    for (size_t at = 0; next_word(cell, &at, word);) {
        if (heading.kind != VB_HEADING_NONE && lists(fillers, word)) {
            continue;
        }
        vb_heading part = heading_of_word(word);
        if (part.kind == VB_HEADING_NONE) {
            return none;
        }
        heading = part.kind > heading.kind ? part : heading;
    }
    return heading;
}

/* "pt-BR" or "en_us". */
static bool is_regional_tag(verbete_text cell) {
    return cell.length == strlen("pt-BR") && (cell.bytes[2] == '-' || cell.bytes[2] == '_') &&
           vb_heading_of(vb_slice(cell, 0, 2)).kind == VB_HEADING_LANGUAGE;
}

/* Writes a cell of one word as next_word() does. */
static bool only_word(verbete_text cell, char *out) {
    size_t at = 0;
    return cell.length <= LONGEST_HEADING && next_word(cell, &at, out) && at == cell.length;
}

bool vb_headings_couple(verbete_text entry, verbete_text value) {
    if (is_regional_tag(entry) && is_regional_tag(value)) {
        return true;
    }
    char couple[2 * WORD_ROOM];
    if (!only_word(entry, couple)) {
        return false;
    }
    char *joint = couple + strlen(couple) - 1;
    if (!only_word(value, joint)) {
        return false;
    }
    *joint = ',';
    return lists(couples, couple);
}

bool vb_headings_pair(vb_heading entry, vb_heading value) {
    if (entry.kind == VB_HEADING_LANGUAGE && value.kind == VB_HEADING_LANGUAGE) {
        return entry.language != value.language;
    }
    return (entry.kind == VB_HEADING_ENTRY || entry.kind == VB_HEADING_LANGUAGE) &&
           value.kind >= VB_HEADING_LANGUAGE;
}
