// Package manual is the built-in help. The games' part comes from their descriptions.
package manual

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conteur/conteur/lang/internal/games"
	"github.com/conteur/conteur/lang/internal/words"
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/msg"
)

// Topic is one page of help.
type Topic struct {
	rules.Entry
	Details []msg.Text
}

// Overview is the help without a topic.
func Overview() msg.Text {
	return msg.New(`Type a roll and press Enter:
  2d6 fac 2 hand 1                                     a JdR2D6 test
  ponant rank 5 carac 3 spec expert style combo vs 6   a Ponant test
  4d6kh3 + 2                                           plain dice
  ponant rank 5 rolled ?                               with your own dice
  odds 2d6 fac 1                                       the exact chances
  let hp = 2d8 + 3                                     a variable
  macro hit(bonus) = 1d20 + bonus                      a roll of your own

help WORD explains any word. Start with:
  games    jdr bonusmalus ponant style against take set
  rolls    dice times rolled last seed
  scripts  let macro if match for while print assert use lists records builtins
  odds     odds sim advise chance
  session  vars save reload quit`, `Tapez un jet, puis Entrée :
  2d6 facilité 2 handicap 1                            un test de JdR2D6
  ponant rang 5 carac 3 spé expert style combo diff 6  un test du Ponant
  4d6kh3 + 2                                           des dés simples
  ponant rang 5 lancé ?                                avec vos propres dés
  odds 2d6 facilité 1                                  les probabilités exactes
  let pv = 2d8 + 3                                     une variable
  macro coup(bonus) = 1d20 + bonus                     un jet à vous

aide MOT explique chaque mot. Pour commencer :
  jeux     jdr bonusmalus ponant style contre take set
  jets     dés fois lancé last seed
  scripts  let macro if match for while print assert use listes fiches fonctions
  chances  odds sim advise chance
  séance   vars save reload quitter`)
}

// Topics returns every page.
func Topics() []Topic {
	var topics []Topic
	for _, game := range games.All() {
		topics = append(topics, gameTopics(game)...)
	}
	for _, entry := range slices.Concat(diceEntries(), languageEntries(), builtinEntries()) {
		topics = append(topics, Topic{Entry: entry})
	}
	return topics
}

func gameTopics(game *rules.Game) []Topic {
	topics := []Topic{{Entry: game.Entry}}
	if game == games.All()[0] {
		topics[0].Words = append(slices.Clip(game.Words), "2d6", "jdr2d6")
	}
	var clauses, houseRules []rules.Entry
	for _, clause := range game.Clauses {
		var choices []rules.Entry
		for _, choice := range clause.Choices {
			if choice.Words != nil {
				choices, topics = append(choices, choice.Entry), append(topics, Topic{Entry: choice.Entry})
			}
		}
		topics = append(topics, Topic{clause.Entry, listed(msg.New("Choices: ", "Au choix : "), choices)})
		if clause.Role == rules.House {
			houseRules = append(houseRules, clause.Entry)
		} else if clause.Role != rules.Reading {
			clauses = append(clauses, clause.Entry)
		}
	}
	fields := msg.New("Fields: %s", "Champs : %s", strings.Join(games.FieldNames(game), " "))
	topics[0].Details = slices.Concat(listed(msg.New("Clauses: ", "Clauses : "), clauses), listed(msg.New("House rules: ", "Règles maison : "), houseRules), []msg.Text{fields})
	return topics
}

func listed(title msg.Text, entries []rules.Entry) []msg.Text {
	if len(entries) == 0 {
		return nil
	}
	names := make([]msg.Text, len(entries))
	for i, entry := range entries {
		names[i] = msg.Text{EN: entry.Words[0], FR: cmp.Or(entry.French, entry.Words[0])}
	}
	return []msg.Text{msg.Join([]msg.Text{title, msg.Join(names, " ")}, "")}
}

// Lookup returns the help on a word, in each of its meanings.
func Lookup(word string) (msg.Text, error) {
	var pages []msg.Text
	var known []string
	for _, topic := range Topics() {
		if known = append(known, topic.Words...); games.Spells(&topic.Entry, words.Fold(word)) {
			if page := topic.page(); !slices.Contains(pages, page) {
				pages = append(pages, page)
			}
		}
	}
	for _, game := range games.All() {
		if pages == nil && games.Field(game, words.Fold(word)) >= 0 {
			return Lookup("fields")
		}
	}
	if pages == nil {
		err := msg.Fail(msg.Name, "there is no help on %s", "il n'y a pas d'aide sur %s", words.Clip(word, 60)).
			Advise("help alone lists the topics", "aide, sans rien d'autre, donne la liste des sujets")
		return msg.Text{}, words.Suggest(err, word, known)
	}
	return msg.Join(pages, "\n\n"), nil
}

func (t Topic) page() msg.Text {
	lines := slices.Concat([]msg.Text{msg.Same(strings.Join(t.Words, ", ")), t.Help}, t.Details)
	lines = append(lines, msg.New("Example: %s", "Exemple : %s", t.Example))
	page := msg.Join(lines, "\n")
	return msg.Text{EN: layOut(page.EN), FR: layOut(page.FR)}
}

// layOut wraps and indents a page, except its title and its example.
func layOut(page string) string {
	const width = 76
	lines := strings.Split(page, "\n")
	laid := lines[:1:1]
	for i, line := range lines[1:] {
		for rest := []rune(line); ; {
			cut := len(rest)
			if cut > width && i+2 < len(lines) {
				for cut = width; cut > 1 && (rest[cut] != ' ' || rest[cut+1] == ':' || rest[cut+1] == ';'); {
					cut--
				}
			}
			if laid = append(laid, "  "+string(rest[:cut])); cut == len(rest) {
				break
			}
			rest = rest[cut+1:]
		}
	}
	return strings.Join(laid, "\n")
}

func entry(spellings, example string, help msg.Text) rules.Entry {
	return rules.Entry{Words: strings.Fields(spellings), Example: example, Help: help}
}
