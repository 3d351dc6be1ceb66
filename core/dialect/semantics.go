package dialect

// Semantics is how a database computes, compares, prints and refuses values.
type Semantics struct {
	// Native is set for the engine's own dialect, which runs as it stands and needs no other trait.
	Native bool

	Family Family
	Typing Typing
	// EmptyIsNull is set when '' is NULL, and NULL joins as empty text.
	EmptyIsNull bool
	// BooleansAreNumbers is set when truth values print, and convert silently, as 1 and 0.
	BooleansAreNumbers bool
	// TrueWords and FalseWords are the texts that convert to a boolean, in lower case between spaces.
	TrueWords, FalseWords string

	Numbers NumberRules
	Text    TextRules
	Times   TimeRules
	JSON    JSONRules
	Scopes  ScopeRules
	Queries QueryRules
	Writes  WriteRules
	Refuses Refusals

	Errors *Errors
}

// Family is a database together with those that share its code, or a set of them. Details of single functions and
// statements that no other database has a name for ask about the family. All else asks about a trait.
type Family uint16

// The families.
const (
	Postgres Family = 1 << iota
	Redshift
	MySQL
	MariaDB
	Transact
	Oracle
	Snowflake
	BigQuery
	Spark
	Db2
)

// Follows reports whether the database is of one of some families.
func (s *Semantics) Follows(families Family) bool { return s.Family&families != 0 }

// Typing is how readily a database turns a value of one type into another.
type Typing uint8

// The degrees of typing, strictest first.
const (
	LiteralsMakeDates Typing = iota // only a string literal converts, and only to a date or time
	LiteralsAdapt                   // a string literal takes any type; other text must be cast
	TextConverts                    // text converts to what it meets, and fails if it cannot
	TextIsGuessed                   // as TextConverts, but outside a write, what can be read of it is used
)

// NumberRules is a database's arithmetic.
type NumberRules struct {
	Decimals        Decimals
	IntegerDivision Division
	// IntegerBits is the narrowest type of a whole literal. It is 0 where whole numbers are decimals and do not overflow.
	IntegerBits        int
	FractionsAreFloats bool // a literal such as 1.5 is a float
	ExponentsAreFloats bool // a literal such as 1e3 is a float
	WholeTextOnly      bool // '1.5' is refused as an integer
	TruncatesToInteger bool // 2.7 becomes 2, not 3
	TruncatesScale     bool // surplus decimals are cut, not rounded
	AveragesAreWhole   bool // AVG of integers is an integer
	FloatStyle         FloatStyle
}

// Decimals is the rule that gives a decimal result its digits.
type Decimals uint8

// The rules for decimals, named after what a quotient gets.
const (
	SixteenDigits   Decimals = iota // at least 16 significant digits; a value keeps its own scale
	FortyDigits                     // a floating decimal, printed without trailing zeros
	NinePlaces                      // printed without trailing zeros
	FourMorePlaces                  // than the dividend
	SixMorePlaces                   // than the dividend, up to 12
	AtLeastSix                      // places, growing with the divisor's precision
	AtLeastFour                     // places, growing with the divisor's whole digits
	ThirtyOneDigits                 // in all
)

// Division is the type of one integer divided by another.
type Division uint8

// The results of 7/2.
const (
	WholeQuotient Division = iota
	DecimalQuotient
	FloatQuotient
)

// FloatStyle is how floats are printed.
type FloatStyle uint8

// The spellings of the float 10^15.
const (
	SignedExponent FloatStyle = iota // 1e+15
	BareExponent                     // 1e15
	JavaFloat                        // 1.0E15
)

// Collation is a way to compare text. The zero value compares code points.
type Collation uint8

// The flags of a collation.
const (
	IgnoresCase Collation = 1 << iota
	IgnoresAccents
	IgnoresTrailingSpaces
	SymbolsFirst // as in Unicode's algorithm: symbols sort before digits, and accents and case only break ties
	SymbolsLast  // with SymbolsFirst, as in glibc: spaces and symbols only break the ties that are left
	OrCodePoints // the database may as well go by code points, so an order that differs from theirs is not known
)

// IsExact reports whether only identical texts are equal.
func (c Collation) IsExact() bool { return c&(IgnoresCase|IgnoresAccents|IgnoresTrailingSpaces) == 0 }

// TextRules is a database's treatment of text.
type TextRules struct {
	Collation Collation // the default
	// BlankIsZero is set when empty text converts to 0, or to the first day of 1900.
	BlankIsZero bool
	// CodePageLiterals is set when a literal without N holds only the single-byte code page.
	CodePageLiterals bool
	// NationalIsThreeBytes is set when N'...' cannot hold characters beyond U+FFFF.
	NationalIsThreeBytes bool
	CountsUTF16          bool // lengths count UTF-16 units
	Padding              Padding
	CastRefusesLong      bool // a cast to a shorter text fails instead of cutting it
	CharIsASCII          bool // a CHAR column refuses other characters
	CastIgnoresLength    bool // a cast to VARCHAR(n) keeps all of the text
	TrimsSurplusSpaces   bool // spaces past a column's length are dropped without an error
	PlusJoins            bool // + joins two texts
	LikeEscape           rune // when no ESCAPE is given; 0 for none
	LikeClasses          bool // [a-z] in a pattern
	RefusesNUL           bool
	BinaryIsText         bool // bytes print and convert as text
	BinaryPrefix         string
}

// Padding is what becomes of the spaces that fill a CHAR column.
type Padding uint8

// The treatments of padding.
const (
	PaddingKept  Padding = iota
	PaddingShown         // printed, but dropped wherever the value is used
	PaddingDropped
)

// TimeRules is a database's treatment of dates and times.
type TimeRules struct {
	Reads TimeForms
	// ZoneInLocal is what becomes of a zone in a text that is read as a wall-clock time.
	ZoneInLocal ZoneHandling
	// NeedsMask is set when text converts to a date by the session's formats, which are taken to be the default ones.
	NeedsMask bool
	// DatesAreStrict is set when a text with a time of day is refused as a date.
	DatesAreStrict bool
	Digits         int  // of a second, in computed values
	CutsFractions  bool // surplus digits of a second are cut, not rounded
	// PrintedDigits of a second: a count, DeclaredDigits or NeededDigits.
	PrintedDigits int
	OffsetLayout  string // as in package time; empty when no offset is printed
	AddsDays      bool   // a number added to a date counts days
	Masks         MaskStyle
}

// The values of PrintedDigits other than a count.
const (
	DeclaredDigits = -1
	NeededDigits   = -2
)

// TimeForms are the ways to write a date that a database reads besides 2026-01-31.
type TimeForms uint8

// The forms of a date.
const (
	MonthFirst  TimeForms = 1 << iota // 01/31/2026
	Compact                           // 20260131
	YearSlashes                       // 2026/01/31
	NamedMonth                        // 31-JAN-2026
	Epoch                             // 1769817600
	OtherForms                        // more, which we do not list: what we cannot read is not taken for an error
)

// ZoneHandling is the treatment of a zone that a type has no room for.
type ZoneHandling uint8

// The treatments of a zone.
const (
	ZoneDropped ZoneHandling = iota
	ZoneRefused
	ZoneUnknown
)

// MaskStyle is the notation of date masks.
type MaskStyle uint8

// The notations, by how they write a year and an hour.
const (
	WordMasks      MaskStyle = iota // YYYY HH24, read leniently
	ExactWordMasks                  // YYYY HH24, where the text must fit to the letter
	PercentMasks                    // %Y %H, with %i for minutes
	StrftimeMasks                   // %Y %H, with %M for minutes
	LetterMasks                     // yyyy HH
)

// JSONRules is a database's treatment of JSON and variants.
type JSONRules struct {
	KeyOrder KeyOrder
	Spaced   bool // printed with a space after each comma and colon
	Indented bool // printed over several lines in a result
	// Variant is set when a value converts to the scalar that it holds, and text must be parsed to become one.
	Variant bool
	// RefusesText is set when a text is refused as a variant, and not stored as the string that it is.
	RefusesText bool
	// IsText is set when the type is only text that is checked on the way in.
	IsText bool
	// FractionsAreFloats is set when a number in a JSON text is kept as a float, unless it is whole.
	FractionsAreFloats bool
}

// KeyOrder is the order in which an object keeps its keys.
type KeyOrder uint8

// The orders of keys.
const (
	AsWritten KeyOrder = iota
	ShortestFirst
	Alphabetical
)

func (s Semantics) with(change func(*Semantics)) Semantics {
	change(&s)
	return s
}
