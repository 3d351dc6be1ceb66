package value

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
)

// HangsOnLocale is in the reason for which a comparison is not made.
const HangsOnLocale = "hangs on the database's locale"

// CompareText orders two texts.
func CompareText(a, b string, collation dialect.Collation) int {
	if collation&dialect.IgnoresTrailingSpaces != 0 && collation&dialect.SymbolsFirst != 0 {
		a, b = strings.TrimRight(a, " "), strings.TrimRight(b, " ")
	}
	switch {
	case collation == 0 || a == b:
		return strings.Compare(a, b)
	case collation&dialect.OrCodePoints != 0 && compareByLevels(a, b, collation) != strings.Compare(a, b):
		panic(fault.Unsure("Whether '%.40s' comes before '%.40s' %s. Name one with COLLATE.", a, b, HangsOnLocale))
	case collation&dialect.SymbolsFirst != 0:
		return compareByLevels(a, b, collation)
	}
	next := func(s string) (rune, string) {
		if s == "" && collation&dialect.IgnoresTrailingSpaces != 0 {
			return ' ', s
		} else if s == "" {
			return -1, s
		}
		char, size := utf8.DecodeRuneInString(s)
		return Weight(char, collation), s[size:]
	}
	for a != "" || b != "" {
		var left, right rune
		left, a = next(a)
		right, b = next(b)
		if left != right {
			return cmp.Compare(left, right)
		}
	}
	return 0
}

// Weight returns a character that is the same for all those that the collation takes for equal.
func Weight(char rune, collation dialect.Collation) rune {
	switch {
	case collation&dialect.IgnoresAccents == 0 || char < utf8.RuneSelf:
	case collation&dialect.SymbolsFirst != 0:
		if parts := []rune(spelledOut(char)); !slices.ContainsFunc(parts[1:], isNoAccent) {
			char = parts[0]
		}
	case char == 'ß':
		char = 's'
	case char > 0xFFFF:
		char = unicode.ReplacementChar // the general collations know no characters beyond the basic plane
	case char < 0x2000 && unicode.ToLower(char) != 'й':
		char, _ = utf8.DecodeRuneInString(norm.NFD.String(string(char)))
	}
	if collation&dialect.IgnoresCase != 0 {
		return unicode.ToUpper(char)
	}
	return char
}

// compareByLevels follows the Unicode collation algorithm: letters decide, then accents, then case.
func compareByLevels(a, b string, collation dialect.Collation) int {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] && a[shared] < utf8.RuneSelf {
		shared++
	}
	if order := compareFirstLetters(a[shared:], b[shared:]); order != 0 {
		return order
	}
	shared = max(shared-2, 0) // what follows these two decides whether they weigh
	x, y := sortKeyOf(a[shared:], collation), sortKeyOf(b[shared:], collation)
	order := slices.Compare(x.letters, y.letters)
	if collation&dialect.IgnoresAccents == 0 {
		order = cmp.Or(order, slices.Compare(x.accents, y.accents))
	}
	if collation&dialect.IgnoresCase == 0 {
		order = cmp.Or(order, slices.Compare(x.cases, y.cases))
	}
	if collation&dialect.SymbolsLast != 0 {
		order = cmp.Or(order, slices.Compare(x.symbols, y.symbols), strings.Compare(a, b))
	}
	return order
}

// compareFirstLetters settles most comparisons without their keys. It gives 0 where it cannot.
func compareFirstLetters(a, b string) int {
	isPlain := func(s string) bool { return s != "" && s[0] < utf8.RuneSelf && isAlphanumeric(rune(s[0])) }
	if !isPlain(a) || !isPlain(b) {
		return 0
	}
	return cmp.Compare(a[0]|0x20, b[0]|0x20)
}

// sortKey has the weights of a text at each level.
type sortKey struct{ letters, accents, cases, symbols []rune }

// passedOver stands for a Chinese character, which past the first level only makes what follows it come later.
const passedOver = unicode.MaxRune + 1

func sortKeyOf(s string, collation dialect.Collation) sortKey {
	var key sortKey
	for at, written := range s {
		parts := spelledOut(written)
		for _, char := range parts {
			switch {
			case !isNoAccent(char):
				key.accents = append(key.accents, 1+placeIn(accentOrder, char))
			case collation&dialect.SymbolsLast != 0 && unicode.Is(unicode.Hangul, char): // which the table lacks
				key.symbols = append(key.symbols, 0)
			case collation&dialect.SymbolsLast != 0 && onlyBreaksTies(char):
				key.symbols = append(key.symbols, char)
			case isIgnorable(char):
			case collation&dialect.SymbolsLast != 0 && unicode.Is(unicode.Han, char):
				key.letters = append(key.letters, primaryWeight(char))
				key.symbols = append(key.symbols, passedOver)
			default:
				key.letters = append(key.letters, primaryWeight(asASCIIDigit(char)))
				if collation&dialect.SymbolsLast == 0 || !lacksAccentWeight(s[at:]) {
					key.accents = append(key.accents, 0)
				}
				key.cases = append(key.cases, variantWeight(written))
				key.symbols = append(key.symbols, unicode.MaxRune)
			}
		}
	}
	for len(key.symbols) > 0 && key.symbols[len(key.symbols)-1] == passedOver {
		key.symbols = key.symbols[:len(key.symbols)-1]
	}
	return key
}

// lacksAccentWeight tells a text that starts with two digits or symbols and then a letter. glibc reads a run of those
// backwards for accents, and passes over its last but one.
func lacksAccentWeight(s string) bool {
	for _, wantsLetter := range []bool{false, false, true} {
		char, size := utf8.DecodeRuneInString(s)
		if isLetter := unicode.IsLetter(char) && !unicode.Is(unicode.Hangul, char); isLetter != wantsLetter {
			return false
		}
		s = s[size:]
	}
	return true
}

// asASCIIDigit changes the digits of other scripts, which Unicode sets in runs from 0 to 9.
func asASCIIDigit(char rune) rune {
	if char < utf8.RuneSelf || !unicode.IsDigit(char) {
		return char
	}
	zero := char
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (char-zero)%10
}

func isNoAccent(char rune) bool {
	return (char < 0x300 || char > 0x36F) && char != '\u3099' && char != '\u309A'
}

func isAlphanumeric(char rune) bool { return unicode.In(char, unicode.L, unicode.N, unicode.M) }

// onlyBreaksTies holds for what glibc's table gives no weight of a letter.
func onlyBreaksTies(char rune) bool {
	return !isAlphanumeric(char) && !unicode.Is(unicode.Sc, char)
}

func isIgnorable(char rune) bool {
	return unicode.In(char, unicode.Cc, unicode.Cf, unicode.Variation_Selector) && !unicode.IsSpace(char)
}

// The orders of the algorithm's default table. What they leave out follows them, by its code point.
const (
	symbolOrder   = "\t\n\v\f\r _-‐‒–—,;:!¡?¿.·'‘’‚\"“”„«»()[]{}§¶@*/\\&#%`´^¯¨¸°©®+±÷×<=>¬|¦~"
	currencyOrder = "¤¢$£¥"
	cyrillicOrder = "абвгдђеєжзѕиійјклљмнњопрстћуфхцчџшщъыьэюя"
	accentOrder   = "\u0301\u0300\u0306\u0302\u030C\u030A\u0308\u030B\u0303\u0307\u0338\u0327\u0328\u0304\u0335"
)

// placeIn counts from 1.
func placeIn(order string, char rune) rune {
	if at := strings.IndexRune(order, char); at >= 0 {
		return rune(at + 1)
	}
	return rune(len(order)+1) + char
}

// spellings are the letters that count as others with an accent, although Unicode does not take them apart.
var spellings = map[rune]string{
	'æ': "a\u0363e", 'œ': "o\u0363e", 'ß': "s\u0363s", 'ø': "o\u0338", 'đ': "d\u0335", 'ð': "d\u0363", 'ħ': "h\u0335",
	'ł': "l\u0335", 'ґ': "г\u0363", 'ς': "σ", 'й': "й", '´': "´", '¨': "¨", '¯': "¯", '¸': "¸",
}

// spelledOut takes a character apart into plain ones and accents.
func spelledOut(char rune) string {
	if char < utf8.RuneSelf {
		return string(char)
	}
	return cmp.Or(spellings[unicode.ToLower(char)], norm.NFKD.String(string(char)))
}

// placedAfter has the Latin letters that are no form of another, each with the one that it follows.
var placedAfter = map[rune]rune{'ı': 'i', 'ĸ': 'q', 'ŋ': 'n', 'ŧ': 't', 'þ': 'z'}

func primaryWeight(char rune) rune {
	const currencies, letters = 1 << 22, 2 << 22
	char = unicode.ToLower(char)
	switch {
	case unicode.Is(unicode.Sc, char):
		return currencies + placeIn(currencyOrder, char)
	case !isAlphanumeric(char):
		return placeIn(symbolOrder, char)
	case placedAfter[char] != 0:
		return letters + 2*placedAfter[char] + 1
	case strings.ContainsRune(cyrillicOrder, char):
		return letters + 2*0x400 + placeIn(cyrillicOrder, char)
	case 'ァ' <= char && char <= 'ヶ':
		char -= 'ァ' - 'ぁ'
	}
	return letters + 2*char
}

// variantWeight puts a small letter before a capital.
func variantWeight(char rune) rune {
	if unicode.IsUpper(char) || unicode.Is(unicode.Katakana, char) {
		return 1
	}
	return 0
}

// CollationNamed returns the collation that a name such as utf8mb4_bin or Latin1_General_CI_AS stands for.
func CollationNamed(name string, usual dialect.Collation) (dialect.Collation, bool) {
	words := strings.FieldsFunc(strings.ToLower(name), func(char rune) bool { return strings.ContainsRune(`_-:."`, char) })
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	var collation dialect.Collation
	if len(words) > 1 && has("ci", "cs", "bin", "bin2") && !has("0900", "nopad", "und", "en") {
		collation = dialect.IgnoresTrailingSpaces
	}
	switch {
	case has("default", "comp"), usual&dialect.SymbolsLast != 0 && has("en") && has("us") && !has("icu"):
		return usual, true
	case has("bin", "bin2", "binary", "sensitive"), name == "C", name == "POSIX", strings.HasPrefix(name, "C."):
		return collation, true
	case has("ci", "insensitive", "lcase"):
		collation |= dialect.IgnoresCase
	case !has("cs"):
		return 0, false
	}
	if has("ai") || has("ci") && !has("as", "und", "en") {
		collation |= dialect.IgnoresAccents
	}
	if has("as", "ai", "unicode") {
		collation |= dialect.SymbolsFirst
	}
	return collation, true
}
