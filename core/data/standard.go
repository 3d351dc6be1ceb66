package data

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// readStandard reads standard JSON in one pass, which is most of the time that large input takes.
// It returns nil for anything else, and for what nests too deeply.
func readStandard(source string, offset int) *Value {
	r := &reader{source: source, offset: offset}
	v := r.value(0)
	if r.next(); r.at < len(source) {
		return nil
	}
	return v
}

type reader struct {
	source     string
	offset, at int
	// keys and items are those of the objects and arrays that are open.
	keys  []string
	items []*Value
	// namings has that of the latest object at each depth.
	namings []*naming

	values  slab[Value]
	nesteds slab[nested]
	lists   slab[*Value]
}

// slab hands out parts of larger allocations, which grow with what has been asked for.
type slab[T any] struct {
	free []T
	used int
}

func (s *slab[T]) take(count int) []T {
	const largest = 512
	if len(s.free) < count {
		s.free = make([]T, max(count, min(s.used/8, largest)))
	}
	taken := s.free[:count:count]
	s.free, s.used = s.free[count:], s.used+count
	return taken
}

// next moves past spaces, and returns the byte after them, or 0 at the end.
func (r *reader) next() byte {
	for ; r.at < len(r.source); r.at++ {
		if c := r.source[r.at]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

// accept moves past spaces, and past the byte if that comes next.
func (r *reader) accept(c byte) bool {
	if r.next() != c {
		return false
	}
	r.at++
	return true
}

func (r *reader) value(depth int) *Value {
	first := r.next()
	v, start := &r.values.take(1)[0], r.at
	var isValid bool
	switch first {
	case '{':
		v.kind, isValid = Object, depth < MaxDepth && r.object(v, depth)
	case '[':
		v.kind, isValid = Array, depth < MaxDepth && r.array(v, depth)
	case '"':
		v.kind = String
		v.text, isValid = r.stringValue(depth)
	case 'n':
		v.kind, isValid = Null, r.word("null")
	case 't':
		v.kind, v.number, isValid = Bool, 1, r.word("true")
	case 'f':
		v.kind, isValid = Bool, r.word("false")
	default:
		v.kind, isValid = Number, r.numeral()
		v.text = r.source[start:r.at]
		v.number, _ = strconv.ParseFloat(v.text, 64) // out of range is ±Infinity, as in JavaScript
	}
	if !isValid {
		return nil
	}
	v.start, v.end = int32(r.offset+start), int32(r.offset+r.at)
	return v
}

func (r *reader) word(word string) bool {
	if !strings.HasPrefix(r.source[r.at:], word) {
		return false
	}
	r.at += len(word)
	return true
}

// either moves past one of two bytes, if it stands right here.
func (r *reader) either(a, b byte) bool {
	if r.at == len(r.source) || r.source[r.at] != a && r.source[r.at] != b {
		return false
	}
	r.at++
	return true
}

func (r *reader) digits() bool {
	start := r.at
	for r.at < len(r.source) && '0' <= r.source[r.at] && r.source[r.at] <= '9' {
		r.at++
	}
	return r.at > start
}

func (r *reader) numeral() bool {
	r.either('-', '-')
	if !r.either('0', '0') && !r.digits() || r.either('.', '.') && !r.digits() {
		return false
	}
	if !r.either('e', 'E') {
		return true
	}
	r.either('+', '-')
	return r.digits()
}

func (r *reader) array(v *Value, depth int) bool {
	r.at++
	outer := len(r.items)
	for !r.accept(']') {
		if len(r.items) > outer && !r.accept(',') || !r.item(depth) {
			return false
		}
	}
	v.nested = r.close(outer)
	return true
}

func (r *reader) item(depth int) bool {
	item := r.value(depth + 1)
	r.items = append(r.items, item)
	return item != nil
}

// close takes the items of what ends here.
func (r *reader) close(outer int) *nested {
	closed := &r.nesteds.take(1)[0]
	closed.items = r.lists.take(len(r.items) - outer)
	copy(closed.items, r.items[outer:])
	r.items = r.items[:outer]
	return closed
}

func (r *reader) object(v *Value, depth int) bool {
	r.at++
	outer, outerKeys := len(r.items), len(r.keys)
	for !r.accept('}') {
		if len(r.items) > outer && !r.accept(',') || r.next() != '"' {
			return false
		}
		key, isValid := r.string()
		r.keys = append(r.keys, key)
		if !isValid || !r.accept(':') || !r.item(depth) {
			return false
		}
	}
	v.nested = r.close(outer)
	r.name(v.nested, r.keys[outerKeys:], depth)
	r.keys = r.keys[:outerKeys]
	return true
}

// name gives an object's items their keys.
func (r *reader) name(object *nested, keys []string, depth int) {
	for len(r.namings) <= depth {
		r.namings = append(r.namings, &naming{})
	}
	if last := r.namings[depth]; slices.Equal(keys, last.keys) {
		object.naming = last
		return
	}
	items := object.items
	object.naming, object.items = &naming{keys: make([]string, 0, len(keys))}, items[:0]
	for i, key := range keys {
		object.set(key, items[i])
	}
	r.namings[depth] = object.naming
}

// stringValue is string, remembering the long ones among a document's own fields.
func (r *reader) stringValue(depth int) (content string, isValid bool) {
	rest := r.source[r.at:]
	if depth != 1 || len(r.keys) == 0 || len(rest) < minLongString || len(r.source) > maxKeptSource {
		return r.string()
	}
	if known, isKnown := recallString(rest); isKnown {
		r.at += len(known.written)
		return known.content, true
	}
	start := r.at
	if content, isValid = r.string(); isValid && r.at-start >= minLongString {
		rememberString(longString{written: r.source[start:r.at], content: content})
	}
	return content, isValid
}

func (r *reader) string() (content string, isValid bool) {
	source, start, isEscaped := r.source, r.at+1, false
	for at := start; at < len(source) && source[at] >= ' '; at++ {
		switch source[at] {
		case '\\':
			at, isEscaped = at+1, true
		case '"':
			r.at = at + 1
			if isEscaped {
				return unescape(source[start:at])
			}
			return source[start:at], true
		}
	}
	return "", false
}

// escaped has the byte that each letter stands for after a backslash.
var escaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unescape reads what stands between a string's quotes. Half a surrogate pair, or a byte that is no UTF-8, becomes U+FFFD.
func unescape(written string) (content string, isValid bool) {
	var out strings.Builder
	out.Grow(len(written))
	plain := 0 // where the text starts that has yet to be copied
	for at := 0; at < len(written); {
		switch c := written[at]; {
		case c < utf8.RuneSelf && c != '\\':
			at++
			continue
		case c == '\\' && written[at+1] == '"': // the commonest, which starts the next stretch
			out.WriteString(written[plain:at])
			plain, at = at+1, at+2
			continue
		}
		char, size := firstChar(written[at:])
		if char < 0 {
			return "", false
		}
		out.WriteString(written[plain:at])
		out.WriteRune(char)
		at += size
		plain = at
	}
	out.WriteString(written[plain:])
	return out.String(), true
}

// firstChar reads a character or an escape. It is negative for an escape that JSON lacks.
func firstChar(written string) (char rune, size int) {
	switch {
	case written[0] != '\\':
		return utf8.DecodeRuneInString(written)
	case escaped[written[1]] != 0:
		return rune(escaped[written[1]]), len(`\n`)
	}
	return unicodeEscape(written)
}

const unitSize = len(`\u0000`)

// unicodeEscape reads one, or the two of a surrogate pair. The character is negative if there is none.
func unicodeEscape(written string) (char rune, size int) {
	char = codeUnit(written)
	if !utf16.IsSurrogate(char) {
		return char, unitSize
	}
	if pair := utf16.DecodeRune(char, codeUnit(written[unitSize:])); pair != utf8.RuneError {
		return pair, 2 * unitSize
	}
	return utf8.RuneError, unitSize
}

func codeUnit(written string) rune {
	if len(written) < unitSize || !strings.HasPrefix(written, `\u`) {
		return -1
	}
	unit, err := strconv.ParseUint(written[2:unitSize], 16, 16)
	if err != nil {
		return -1
	}
	return rune(unit)
}
