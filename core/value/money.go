package value

import (
	"strconv"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/types"
)

// MoneyType is SQL Server's MONEY.
var MoneyType = &types.Type{Kind: types.Decimal, Name: "MONEY", Precision: 19, Scale: 4}

// IsMoney reports SQL Server's MONEY and SMALLMONEY, which have rules apart from those of a decimal.
func (s *Session) IsMoney(t *types.Type) bool {
	return s.Follows(dialect.Transact) && strings.HasSuffix(t.Name, "MONEY")
}

// MoneyOf returns the type in which money meets money or a whole number. It is nil for other pairs.
func (s *Session) MoneyOf(a, b *types.Type) *types.Type {
	switch {
	case s.IsMoney(a) && (b.Kind == types.Integer || s.IsMoney(b) && a.Precision >= b.Precision):
		return a
	case s.IsMoney(b) && (a.Kind == types.Integer || s.IsMoney(a)):
		return b
	}
	return nil
}

// fitsMoney reports whether an amount with four places fits the integer that holds it.
func fitsMoney(amount *apd.Decimal, t *types.Type) bool {
	units, err := strconv.ParseInt(strings.Replace(amount.Text('f'), ".", "", 1), 10, 64)
	return err == nil && (t.Precision == MoneyType.Precision || units == int64(int32(units)))
}
