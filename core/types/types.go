// Package types describes column types in terms that all dialects share.
package types

// Kind is the family of a type.
type Kind uint8

// The kinds of type.
const (
	Unknown Kind = iota // a type that we do not know; nothing is claimed about it
	Any                 // inferred: it takes every value as it comes, and never causes an error
	Boolean
	Integer
	Decimal
	Float
	Text
	Binary
	Date
	Time
	Timestamp   // a wall-clock time with no zone
	TimestampTZ // an instant
	Interval
	UUID
	JSON // also VARIANT, OBJECT and SUPER
	Array
	Struct
	Enum
)

// IsNumeric reports whether values of the kind compare as numbers.
func (kind Kind) IsNumeric() bool { return kind == Integer || kind == Decimal || kind == Float }

// IsTemporal reports whether values of the kind are dates or times.
func (kind Kind) IsTemporal() bool { return kind >= Date && kind <= TimestampTZ }

// Type is a column's or an expression's type, with the dialect's defaults filled in.
type Type struct {
	Kind Kind
	Name string // the dialect's own name for it, in upper case and without arguments: "VARCHAR2"

	Length      int  // Text, Binary: the most it holds; 0 for no limit
	CountsBytes bool // Text: Length is in bytes, not characters
	Padded      bool // Text, Binary: filled up to Length, as CHAR is. Numbers: ZEROFILL
	CodePage    bool // Text: holds only the database's single-byte code page

	Bits     int // Integer, Float
	Unsigned bool

	Precision int // Numbers: all digits, 0 for unconstrained. Time and timestamps: digits of a second
	Scale     int // Numbers: digits after the point

	KeepsOffset bool // TimestampTZ: the offset is stored and printed, not converted to the connection's zone
	KeepsText   bool // JSON: stored as written, not normalised. Enum: a value must have its label's letter case

	Element *Type    // Array
	Fields  []Field  // Struct
	Labels  []string // Enum
}

// Field is a member of a struct.
type Field struct {
	Name string
	Type Type
}
