package ponant

import (
	"strings"

	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/msg"
)

const (
	clauseRank = iota
	clauseCarac
	clauseSpec
	clauseStyle
	clauseWounds
	clauseFatigue
	clausePenalty
	clauseVs
	clausePrefer
	clauseReading
	clauseBlack
	clauseStraight
	clauseOpportunite
)

// entry takes the spellings separated by spaces, and the one to offer in French.
func entry(words, french, example string, help msg.Text) rules.Entry {
	return rules.Entry{Words: strings.Fields(words), French: french, Example: example, Help: help}
}

func clauses() []rules.Clause {
	return []rules.Clause{
		clauseRank: {Entry: entry("rank skill rang compétence", "rang", "ponant rank 5", msg.New(
			"The skill, or the specialised skill when one applies.", "La compétence, ou la compétence spécialisée si elle s'applique."))},
		clauseCarac: {Entry: entry("carac caractéristique", "", "ponant rank 2 carac 5", msg.New(
			"The characteristic. Dice that it adds above the rank are black, unless the character is specialised.",
			"La caractéristique. Les dés qu'elle ajoute au-delà du rang sont noirs, sauf pour un personnage spécialisé."))},
		clauseSpec: {Role: rules.Level, Choices: levels(), Entry: entry("spec spé spécialisation", "spé", "ponant rank 5 spec expert", msg.New(
			"The level of specialisation, by name or from 0 to 5. Each level unlocks one more style.",
			"Le niveau de spécialisation, par son nom ou de 0 à 5. Chaque niveau débloque un style de plus."))},
		clauseStyle: {Role: rules.Style, Choices: styles(), Entry: entry("style", "", "ponant rank 6 spec veteran style puissance", msg.New(
			"One style that the level unlocks. style (name) takes it from a string.",
			"Un style débloqué par le niveau. style (nom) le lit dans une chaîne."))},
		clauseWounds: {Entry: entry("wounds blessures", "blessures", "ponant rank 5 wounds 2", msg.New(
			"Each wound turns a white die black.", "Chaque blessure change un dé blanc en dé noir."))},
		clauseFatigue: {Entry: entry("fatigue épuisement", "épuisement", "ponant rank 5 fatigue 1", msg.New(
			"Each point of fatigue turns a white die black.", "Chaque point d'épuisement change un dé blanc en dé noir."))},
		clausePenalty: {Role: rules.Penalty, Entry: entry("penalty pénalité", "pénalité", "ponant rank 5 penalty 2", msg.New(
			"Dice lost to an opponent's Handicap, white first. One die always remains.",
			"Les dés perdus face au Handicap d'un adversaire, les blancs d'abord. Il reste toujours un dé."))},
		clauseVs: {Role: rules.Difficulty, Entry: entry("vs diff difficulté", "diff", "ponant rank 5 vs 7", msg.New(
			"The difficulty. The test succeeds when its margin, the value less the difficulty, is 0 or more.",
			"La difficulté. Le test réussit si sa marge, la valeur moins la difficulté, vaut 0 ou plus."))},
		clausePrefer: {Choices: preferences(), Entry: entry("prefer", "", "ponant rank 7 spec expert style combo vs 4 prefer margin", msg.New(
			"How one reading is chosen among several.", "La façon de choisir entre plusieurs lectures."))},
		clauseReading: {Role: rules.Reading, Entry: entry("reading", "", "ponant rank 3 spec expert style combo reading 2 rolled 9 4 4", msg.New(
			"Takes the reading of this number. It is how a saved file writes a test on which take was used.",
			"Retient la lecture de ce numéro. Un fichier sauvegardé note ainsi un test sur lequel take a servi."))},
		clauseBlack: {Role: rules.House, Entry: entry("black", "", "set black ones; ponant carac 4", msg.New(
			"House rule: which black face costs a point of margin.", "Règle maison : la face noire qui coûte un point de marge.")),
			Choices: []rules.Choice{
				{Entry: entry("zeros", "", "set black zeros", msg.New("Each black 0 costs a point. This is the default.", "Chaque 0 noir coûte un point. C'est la règle par défaut."))},
				{Entry: entry("ones", "", "set black ones", msg.New("Each black 1 costs a point.", "Chaque 1 noir coûte un point."))},
			}},
		clauseStraight: {Role: rules.House, Default: 3, Entry: entry("straight", "", "set straight 2; ponant rank 5 spec veteran style puissance", msg.New(
			"House rule: the shortest straight for Puissance, from 2 to 10. The default is 3.",
			"Règle maison : la plus courte suite pour Puissance, de 2 à 10. C'est 3 par défaut."))},
		clauseOpportunite: {Role: rules.House, Entry: entry("opportunite opportunity", "", "set opportunite extra", msg.New(
			"House rule: what the second roll of a white 10 is worth.", "Règle maison : ce que vaut la relance d'un 10 blanc.")),
			Choices: []rules.Choice{
				{Entry: entry("adds", "", "set opportunite adds", msg.New("The best second roll adds to its 10. This is the default.", "La meilleure relance s'ajoute à son 10. C'est la règle par défaut."))},
				{Entry: entry("extra", "", "set opportunite extra", msg.New("A second roll is only an extra die, so each is traded for +1.", "Une relance n'est qu'un dé de plus : chacune s'échange contre +1."))},
			}},
	}
}

func levels() []rules.Choice {
	return []rules.Choice{
		Unspecialised: {},
		Specialist:    {Entry: entry("specialist spécialiste", "spécialiste", "ponant rank 4 spec specialist", msg.New("Level 1: unlocks Attention.", "Niveau 1 : débloque Attention."))},
		Expert:        {Entry: entry("expert", "", "ponant rank 4 spec expert", msg.New("Level 2: unlocks Combo.", "Niveau 2 : débloque Combo."))},
		Veteran:       {Entry: entry("veteran", "vétéran", "ponant rank 4 spec veteran", msg.New("Level 3: unlocks Puissance.", "Niveau 3 : débloque Puissance."))},
		Elite:         {Entry: entry("elite", "élite", "ponant rank 4 spec elite", msg.New("Level 4: unlocks Handicap.", "Niveau 4 : débloque Handicap."))},
		Master:        {Entry: entry("master maître", "maître", "ponant rank 4 spec master", msg.New("Level 5: unlocks Opportunité.", "Niveau 5 : débloque Opportunité."))},
	}
}

func styles() []rules.Choice {
	choices := []rules.Choice{
		NoStyle: {Entry: entry("none", "", "ponant rank 5 style none", msg.New("No style: the best die is the value.", "Aucun style : le meilleur dé donne la valeur."))},
		Attention: {Entry: entry("attention", "", "ponant rank 5 spec expert style attention 2 vs 9", msg.New(
			"Give up N white dice (at most the level, and 3) for +N on the best white die.",
			"On sacrifie N dés blancs (au plus le niveau, et 3) pour ajouter N au meilleur dé blanc."))},
		Combo: {Entry: entry("combo", "", "ponant rank 7 spec expert style combo vs 5", msg.New(
			"Equal white dice may be taken in place of the best die: their face is the value, and each is one action.",
			"Des dés blancs identiques peuvent remplacer le meilleur dé : leur face donne la valeur, et chacun vaut une action."))},
		Puissance: {Entry: entry("puissance power", "", "ponant rank 7 spec veteran style puissance vs 6", msg.New(
			"A straight of white dice may be taken: its top is the value, and if that reaches the difficulty, each die adds 2 to the margin.",
			"On peut retenir une suite de dés blancs : son sommet donne la valeur et, s'il atteint la difficulté, chaque dé ajoute 2 à la marge."))},
		Handicap: {Entry: entry("handicap", "", "ponant rank 7 spec elite style handicap 2 against ponant rank 4", msg.New(
			"Give up N white dice, and every opponent loses N dice.", "On sacrifie N dés blancs, et chaque adversaire perd N dés."))},
		Opportunite: {Entry: entry("opportunite opportunity", "opportunité", "ponant rank 8 spec master style opportunite vs 12", msg.New(
			"Each white 10 is rolled again: the best second roll adds to its 10, and each other one gives +1.",
			"Chaque 10 blanc est relancé : la meilleure relance s'ajoute à son 10, et chacune des autres donne +1."))},
	}
	for i := range choices {
		choices[i].Level, choices[i].Numbered = int64(i), Style(i).sacrifices()
	}
	return choices
}

func preferences() []rules.Choice {
	const test = "ponant rank 7 spec expert style combo vs 4 prefer "
	return []rules.Choice{
		{Entry: entry("actions", "", test+"actions", msg.New("The most actions that succeed. This is the default with vs.", "Le plus d'actions réussies. C'est le choix par défaut avec une difficulté."))},
		{Entry: entry("total", "", test+"total", msg.New("The largest margin times actions. This is the default without vs.", "Le plus grand produit de la marge par les actions. C'est le choix par défaut sans difficulté."))},
		{Entry: entry("margin", "", test+"margin", msg.New("The largest margin.", "La plus grande marge."))},
		{Entry: entry("value", "", test+"value", msg.New("The highest value.", "La plus haute valeur."))},
	}
}
