package lang_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/conteur/conteur/lang"
	"github.com/conteur/conteur/lang/render"
)

// workedCase is one line of testdata/cases: a source and what its last result must hold.
type workedCase struct {
	Source string
	Value  json.RawMessage
	Fields json.RawMessage
	Odds   map[string]string
	Error  bool
}

func TestWorkedCases(t *testing.T) {
	files, err := filepath.Glob("../testdata/cases/*.jsonl")
	if err != nil || len(files) != 4 {
		t.Fatalf("found %v, error %v", files, err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for line := range bytes.Lines(text) {
				var c workedCase
				if err := json.Unmarshal(line, &c); err != nil {
					t.Fatal(err)
				}
				c.check(t)
			}
		})
	}
}

func (c workedCase) check(t *testing.T) {
	if c.Error {
		_ = faultIn(t, newSession(t, lang.Options{}), c.Source)
		return
	}
	var line bytes.Buffer
	shown := last(t, c.Source)
	if err := (render.JSON{}).Result(&line, &shown); err != nil {
		t.Fatal(err)
	}
	var got struct {
		Value, Fields json.RawMessage
		Odds          []struct {
			Outcomes []struct {
				Value    json.RawMessage
				Fraction string
			}
		}
	}
	if err := json.Unmarshal(line.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	fractions := map[string]string{}
	for _, table := range got.Odds {
		for _, outcome := range table.Outcomes {
			fractions[string(outcome.Value)] = outcome.Fraction
		}
	}
	if !includes(got.Value, c.Value) || !includes(got.Fields, c.Fields) || !maps.Equal(fractions, c.Odds) {
		t.Errorf("%s\n got %s\nwant %s%s%v", c.Source, &line, c.Value, c.Fields, c.Odds)
	}
}

// includes reports whether got equals want, but for keys that want leaves out.
func includes(got, want json.RawMessage) bool {
	var gotKeys, wantKeys map[string]json.RawMessage
	var gotItems, wantItems []json.RawMessage
	switch {
	case want == nil:
	case json.Unmarshal(want, &wantKeys) == nil && json.Unmarshal(got, &gotKeys) == nil:
		for key := range wantKeys {
			if !includes(gotKeys[key], wantKeys[key]) {
				return false
			}
		}
	case json.Unmarshal(want, &wantItems) == nil && json.Unmarshal(got, &gotItems) == nil && len(gotItems) == len(wantItems):
		for i := range wantItems {
			if !includes(gotItems[i], wantItems[i]) {
				return false
			}
		}
	default:
		return bytes.Equal(got, want)
	}
	return true
}
