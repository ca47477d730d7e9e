package odds

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/conteur/conteur/rules"
)

// appendOutcome appends bytes that differ whenever the wanted fields do.
func appendOutcome(key []byte, game *rules.Game, o rules.Outcome, want rules.Want, opposed bool) []byte {
	key = binary.AppendVarint(key, o.Number())
	if opposed {
		key = binary.AppendVarint(key, o.Score())
	}
	_, judged := o.Verdict()
	for i, field := range game.Fields {
		if !want.Has(i) || field.Name == "success" && !judged {
			continue
		}
		datum, _ := o.Field(i) // a field that fails does so for every outcome, when it is read
		if field.AsRolled && !want.Order {
			slices.SortFunc(datum.Items, func(a, b rules.Datum) int { return cmp.Compare(a.Number, b.Number) })
		}
		key = appendDatum(key, datum)
	}
	return key
}

func appendDatum(key []byte, d rules.Datum) []byte {
	key = binary.AppendVarint(key, d.Number)
	key = append(binary.AppendUvarint(key, uint64(len(d.Word)+len(d.Items))), d.Word...)
	for _, item := range d.Items {
		key = appendDatum(key, item)
	}
	return key
}
