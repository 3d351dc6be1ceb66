package value

import (
	"strings"

	"sqlrehearse/core/dialect"
)

// MySQL and MariaDB know no formats of a date. They take up to six numbers, year first, whatever parts them.

const (
	dateFields  = 3
	allFields   = 6
	punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
)

// countedTime is a text as it falls into those numbers.
type countedTime struct {
	timeText
	fields     int
	yearDigits int
	isPacked   bool              // the numbers have fixed widths, as in 20260210193000
	gaps       [allFields]string // what follows each number
}

// countFields reports false for a text in which the server finds no date at all.
func (s *Session) countFields(content string) (read countedTime, ok bool) {
	read.rest = strings.TrimLeft(content, blanks)
	width := s.packedYearWidth(read.rest)
	read.isPacked = width > 0
	for _, field := range []*int{&read.year, &read.month, &read.day, &read.hour, &read.minute, &read.second} {
		digits := span(read.rest, 0, digitChars)
		if read.isPacked {
			digits, width = min(digits, width), 2
		}
		if digits == 0 {
			break
		}
		*field, read.rest = atoi(read.rest[:digits]), read.rest[digits:]
		if read.fields++; read.fields == 1 {
			read.yearDigits = digits
		}
		gap := s.gapAfter(read.fields, read.rest)
		if strings.ContainsAny(gap, blanks) && read.fields != dateFields {
			return read, false
		}
		read.gaps[read.fields-1], read.rest = gap, read.rest[len(gap):]
	}
	if read.fields == allFields {
		read.readFraction()
	}
	if read.yearDigits == 2 && read.year+read.month+read.day > 0 {
		read.year = 1970 + (read.year+30)%100
	}
	read.hasDate, read.hasTime = read.fields >= dateFields, read.fields > dateFields
	read.rest = strings.TrimRight(read.rest, blanks)
	return read, read.hasDate && read.year <= 9999
}

// packedYearWidth is 0 unless a text has its numbers side by side. MySQL takes any whose first gap is a dot for such.
func (s *Session) packedYearWidth(content string) int {
	length := span(content, 0, digitChars+"T")
	rest := content[length:]
	if s.Follows(dialect.MariaDB) {
		length -= strings.Count(content[:length], "T")
		if length >= 12 && strings.HasPrefix(rest, ".") {
			rest = rest[span(rest, 1, digitChars):]
		}
	}
	switch {
	case rest != "" && (rest[0] != '.' || s.Follows(dialect.MariaDB)):
		return 0
	case length == 4 || length == 8 || length >= 14:
		return 4
	}
	return 2
}

// gapAfter returns the start of a text that the server passes over, on its way to the next number.
func (s *Session) gapAfter(fields int, rest string) string {
	switch {
	case fields == allFields || rest == "":
		return ""
	case fields == dateFields && rest[0] == 'T':
		return "T"
	case s.Follows(dialect.MySQL):
		return rest[:span(rest, 0, punctuation+blanks)]
	case strings.Contains(punctuation, rest[:1]):
		return rest[:1]
	case fields == dateFields:
		return rest[:span(rest, 0, blanks)]
	}
	return ""
}

func (read *timeText) readFraction() {
	if !strings.HasPrefix(read.rest, ".") {
		return
	}
	end := span(read.rest, 1, digitChars)
	read.setFraction(read.rest[1:end])
	read.rest = read.rest[end:]
}

// hasZeros reports whether a date has a part of 0 and is otherwise sound. Those are taken or not by the SQL mode.
func (read *timeText) hasZeros() bool {
	raised := *read
	raised.year, raised.month, raised.day = max(read.year, 1), max(read.month, 1), max(read.day, 1)
	return raised != *read && raised.valid()
}

// IsNoDate reports whether a text is sure to be no date to MySQL or MariaDB.
func (s *Session) IsNoDate(content string) bool {
	read, ok := s.countFields(content)
	return !s.mayBePacked(&read) && (!ok || !read.valid() && !read.hasZeros())
}

// mayBePacked reports whether MariaDB may yet take a long number for a date, although something follows it.
func (s *Session) mayBePacked(read *countedTime) bool {
	return s.Follows(dialect.MariaDB) && read.yearDigits > 4 && !strings.Contains(read.rest, ":")
}
