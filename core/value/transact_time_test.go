package value_test

import (
	"testing"
	"time"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

const (
	refused   = "refused"
	newYear   = "2024-01-01 00:00:00"
	tenOClock = "2024-01-01 10:00:00"
	fifth     = "2024-01-05 00:00:00"
)

// spellings have what a DATETIME and a DATETIME2 make of a text.
var spellings = []struct{ text, older, newer string }{
	{"2024-01-01T10:00:00", tenOClock, tenOClock},
	{"2024-01-01t10:00:00", tenOClock, tenOClock},
	{"2024-01-01 T10:00:00", refused, tenOClock},
	{"2024-01-01T10:00", refused, refused},
	{"2024/01/01T10:00:00", refused, refused},
	{"20240101T10:00:00", refused, refused},
	{"20240101100000", refused, refused},
	{"20240101 10:00", tenOClock, tenOClock},
	{"10:00 2024-01-01", tenOClock, refused},
	{"2024-01-01\t10:00", refused, tenOClock},
	{"2024-01-01 10 AM", tenOClock, tenOClock},
	{"2024-01-01 10", refused, refused},
	{"2024-01-01 13:00 AM", refused, refused},
	{"2024-01-01 24:00:00", refused, refused},
	{"2024-01-01 10:00:00:50", tenOClock + ".05", tenOClock + ".05"},
	{"2024-01-01 10:00.5", tenOClock + ".5", refused},
	{"2024-01-01 10:00:00.1234", refused, tenOClock + ".1234"},
	{"2024-01-01 10:00:00.0000000000", refused, refused},
	{"2024-01-01T10:00:00.000Z", tenOClock, tenOClock},
	{"2024-01-01T10:00:00z", refused, refused},
	{"2024-01-01T10:00:00 Z", tenOClock, refused},
	{"2024-01-01 10:00:00Z", refused, tenOClock},
	{"2024-01-01T10:00:00+01:00", refused, tenOClock},
	{"2024-01-01 10:00:00 +01:00", refused, tenOClock},
	{"2024-01-01T10:00:00 +01:00", refused, refused},
	{"2024-01-01T10:00:00.000+0000", refused, refused},
	{"2024-01-01 10:00:00+00", refused, refused},
	{"2024-01-01T10:00:00+15:00", refused, refused},
	{"2024-01-01 10:00:00 UTC", refused, refused},
	{"2024-01-05Z", fifth, fifth},
	{"2024-01-05+05:00", refused, fifth},
	{"2024-01/05", fifth, refused},
	{"1.5.24", fifth, fifth},
	{"13/01/2024", refused, refused},
	{"240105", fifth, fifth},
	{"2024", newYear, newYear},
	{"2024-01", refused, refused},
	{"2024 Jan", newYear, newYear},
	{"2024-Jan-05", fifth, fifth},
	{"05-JAN-24", fifth, fifth},
	{"5 January, 2024", fifth, fifth},
	{"January 5, 2024", fifth, fifth},
	{"Jan 1 2024 10:00AM", tenOClock, tenOClock},
	{"Jan, 2024", newYear, newYear},
	{"5 2024 Jan", fifth, fifth},
	{"2024 5 Jan", fifth, fifth},
	{"Jan 24", "unchecked", "unchecked"},
	{"week 24", refused, refused},
	{"2024-1-1T10:00:00", "unchecked", "unchecked"},
	{"Jan-05-2024", refused, refused},
	{"Sept 5 2024", refused, refused},
	{"1/1/2024, 10:00:00 AM", refused, refused},
	{"Mon, 01 Jan 2024 10:00:00 GMT", refused, refused},
	{"45292", refused, refused},
	{"10:00", "1900-01-01 10:00:00", "1900-01-01 10:00:00"},
}

func readOnSQLServer(text, typeName string, digits int) string {
	session := value.Session{Semantics: &dialect.Named("mssql").Semantics, Zone: time.UTC}
	to := &types.Type{Kind: types.Timestamp, Name: typeName, Precision: digits}
	var read value.Value
	switch failure := fault.Catch(func() { read, _ = session.Convert(value.Text(text), value.TextType, to, value.Cast) }); {
	case failure == nil:
		return read.Time().Format("2006-01-02 15:04:05.9999999")
	case failure.Kind == fault.Skipped:
		return "unchecked"
	}
	return refused
}

func TestSQLServersOlderAndNewerTypesReadOtherSpellings(t *testing.T) {
	for _, s := range spellings {
		if got := readOnSQLServer(s.text, "DATETIME", 3); got != s.older {
			t.Errorf("%q as a DATETIME: got %s, want %s", s.text, got, s.older)
		}
		if got := readOnSQLServer(s.text, "DATETIME2", 7); got != s.newer {
			t.Errorf("%q as a DATETIME2: got %s, want %s", s.text, got, s.newer)
		}
	}
}

func FuzzSQLServerReadsWhatItHasRead(f *testing.F) {
	for _, s := range spellings {
		f.Add(s.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first := readOnSQLServer(text, "DATETIME2", 7)
		if first == refused || first == "unchecked" {
			return
		}
		if again := readOnSQLServer(first, "DATETIME2", 7); again != first {
			t.Errorf("%q is read as %s, and that as %s", text, first, again)
		}
	})
}

func TestASchemasRowsKeepTheirSpellingOfAZone(t *testing.T) {
	session := value.Session{Semantics: &dialect.Named("mssql").Semantics, Zone: time.UTC, Seeding: true}
	read := session.As(value.Text("2024-01-01T10:00:00+0000"), value.TextType, value.TimestampType)
	if got := read.Time().Format(time.DateTime); got != tenOClock {
		t.Errorf("got %s", got)
	}
}
