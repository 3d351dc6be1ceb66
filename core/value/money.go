package value

import (
	"strings"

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
