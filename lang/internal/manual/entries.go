package manual

import (
	"github.com/conteur/conteur/rules"
	"github.com/conteur/conteur/rules/msg"
)

func diceEntries() []rules.Entry {
	return []rules.Entry{
		entry("dice dés d d% df", "4d6kh3 + 1d8[fire]", msg.New(
			"NdS rolls N dice of S sides; d% goes to 100, and dF gives -1, 0 or 1. Modifiers are attached, and apply in order: kh kl dh dl, ! !! !p, r ro, min max, and last a count such as >=8.\nIn a result, (1) is dropped, (1r) rerolled, 6! exploded, 1→2 clamped, 8✓ a success and 1✗ a failure.",
			"NdS lance N dés à S faces ; d% va jusqu'à 100, et dF donne -1, 0 ou 1. Les modificateurs se collent aux dés et s'appliquent dans l'ordre : kh kl dh dl, ! !! !p, r ro, min max, et enfin un décompte comme >=8.\nDans un résultat, (1) est écarté, (1r) relancé, 6! a explosé, 1→2 est borné, 8✓ est une réussite et 1✗ un échec.")),
		entry("kh kl k keep", "2d20kh1", msg.New("Keeps the highest (kh, k) or the lowest (kl) dice: one, unless a number follows.", "Garde les dés les plus hauts (kh, k) ou les plus bas (kl) : un seul, sauf si un nombre suit.")),
		entry("dl dh drop", "4d6dl1", msg.New("Drops the lowest (dl) or the highest (dh) dice.", "Écarte les dés les plus bas (dl) ou les plus hauts (dh).")),
		entry("! !! !p explode", "3d6!>=5", msg.New(
			"Rolls again on the highest face, or on a condition: as a new die (!), into the same die (!!), or with each extra die at -1 (!p).",
			"Relance sur la plus haute face, ou sur une condition : comme un nouveau dé (!), dans le même dé (!!), ou avec -1 par dé ajouté (!p).")),
		entry("r rr ro reroll", "2d6ro<3 + 4", msg.New("Rerolls the dice that meet a condition: until they do not (r, rr), or once (ro).", "Relance les dés qui remplissent une condition : jusqu'à ce qu'elle soit fausse (r, rr), ou une fois (ro).")),
		entry("min max", "4d6min2", msg.New("Attached to dice, sets a floor or a ceiling on each die.", "Collé à des dés, fixe un plancher ou un plafond à chaque dé.")),
		entry(">= > <= < = f", "5d10>=8f1", msg.New(
			"Attached to dice, counts those that match, less those that match f. With spaces, it compares the total: 3d6 >= 10.",
			"Collé à des dés, compte ceux qui conviennent, moins ceux que désigne f. Avec des espaces, compare le total : 3d6 >= 10.")),
		entry("against contre", "ponant rank 6 spec elite style handicap 2 against [ponant rank 4, ponant rank 3]", msg.New(
			"An opposed test. The left side rolls first, and wins if its score is above the best on the right.\nFields: value success tie beaten left right",
			"Un test en opposition. Le camp de gauche lance en premier, et gagne si son score dépasse le meilleur de droite.\nChamps : value success tie beaten left right")),
		entry("times fois", "6 times 4d6kh3", msg.New("Makes a list of so many separate rolls.", "Fait une liste d'autant de jets séparés.")),
		entry("rolled lancé", "2d6 fac 1 rolled 2 5 6", msg.New(
			"Gives the faces of real dice, in the order drawn. At the prompt, rolled ? asks for them step by step; an empty answer lets the program roll.",
			"Donne les faces de vrais dés, dans l'ordre du tirage. À l'invite, lancé ? les demande pas à pas ; une réponse vide laisse le programme lancer.")),
		entry("take", "ponant rank 3 spec expert style combo rolled 9 4 4; take 2", msg.New("Takes another reading of the latest Ponant test, without rolling again.", "Retient une autre lecture du dernier test du Ponant, sans relancer.")),
		entry("last", "1d20; last + 5", msg.New("The latest result shown.", "Le dernier résultat affiché.")),
		entry("seed", "seed 7; 1d20", msg.New("Restarts the dice. A seed gives the same dice everywhere, in every release.", "Réinitialise les dés. Une graine donne les mêmes dés partout, dans toutes les versions.")),
		entry("set", "set straight 2", msg.New("Sets a house rule for all later rolls: mix, black, straight or opportunite.", "Fixe une règle maison pour tous les jets suivants : mix, black, straight ou opportunite.")),
		entry("fields champs tie beaten left right", "(ponant rank 5 vs 6).margin", msg.New(
			"A roll acts as its value, and has fields that a dot reads. help jdr, help ponant and help against list theirs; plain dice have value and dice.",
			"Un jet vaut sa valeur, et a des champs qui se lisent avec un point. aide jdr, aide ponant et aide contre donnent les leurs ; des dés simples ont value et dice.")),
	}
}

func languageEntries() []rules.Entry {
	return []rules.Entry{
		entry("let", "let hp = 2d8 + 3; hp -= 1d4", msg.New("Rolls once and keeps the result under a name. Change it later with = += -= *= /= or %=.", "Lance une fois et garde le résultat sous un nom. Il se modifie ensuite avec = += -= *= /= ou %=.")),
		entry("macro return", "macro hit(bonus = 0) = 1d20 + bonus; hit(bonus: 3)", msg.New(
			"Names a roll, which is made afresh at each use. Its body follows =, or is a block whose value is its last expression or what return gives.",
			"Nomme un jet, refait à chaque emploi. Son corps suit le signe =, ou forme un bloc qui vaut sa dernière expression ou ce que donne return.")),
		entry("if then else", `if 1d20 >= 11 then "hit" else "miss"`, msg.New("Chooses on a condition: if … then … else …, or if … { … } else { … }.", "Choisit selon une condition : if … then … else …, ou if … { … } else { … }.")),
		entry("match", `match 1d6 { 1..2: "rain", 3..5: "cloud", else: "sun" }`, msg.New("Takes the first arm that fits: a value, a range, or else.", "Prend le premier cas qui convient : une valeur, un intervalle, ou else.")),
		entry("for in break", `for foe in ["rat", "wolf"] { print "{foe}: {1d6}" }`, msg.New(
			"Goes through a list; break leaves the loop. [x for x in list if …] makes a new list, and x in list tests for an item.",
			"Parcourt une liste ; break sort de la boucle. [x for x in liste if …] fait une nouvelle liste, et x in liste cherche un élément.")),
		entry("while", "let hp = 10; while hp > 0 { hp -= 1d6 }", msg.New("Repeats a block while a condition holds.", "Répète un bloc tant qu'une condition est vraie.")),
		entry("and or not true false", "1d6 >= 4 and not (1d6 == 1)", msg.New("Conditions are true or false, never numbers. The right of and or or rolls only if it is needed.", "Une condition vaut true ou false, jamais un nombre. La droite de and ou de or n'est lancée que s'il le faut.")),
		entry("print strings chaînes", `print "{2d6} gold"`, msg.New("Shows a text. In a string, {…} stands for a value.", "Affiche un texte. Dans une chaîne, {…} est remplacé par sa valeur.")),
		entry("assert", `assert (2d6 rolled 1 6 5 5).advantages == 1, "1-6 is an advantage"`, msg.New("Fails unless a condition holds. conteur test runs the scripts that have one.", "Échoue si une condition est fausse. conteur test exécute les scripts qui en contiennent.")),
		entry("use", `use "party.roll"`, msg.New("Runs a file once, for its macros and variables. The path starts from the file that asks.", "Exécute un fichier une seule fois, pour ses macros et ses variables. Le chemin part du fichier qui le demande.")),
		entry("lists listes ..", "([10, 20] + (1..3))[2]", msg.New("Lists are written [1, 2] or 1..6, indexed from 1, and joined by +.", "Une liste s'écrit [1, 2] ou 1..6, se numérote à partir de 1, et se joint à une autre par +.")),
		entry("records fiches", "let ana = {sword: 5, wounds: 0}; ana.wounds += 1; ana", msg.New(`Records hold named values, read as r.name or r["name"]. Assigning one copies it.`, `Une fiche range des valeurs nommées, qui se lisent r.nom ou r["nom"]. L'affecter en fait une copie.`)),
		entry("odds", "odds 2d6 fac n, 2d6 hand n for n in 0..2", msg.New("Shows the exact chances of any expression. Commas compare several, and for gives a row for each value.", "Donne les probabilités exactes de toute expression. Des virgules en comparent plusieurs, et for donne une ligne par valeur.")),
		entry("sim", "sim 10000 4d6kh3", msg.New("Estimates the chances from so many trials, with 95% intervals. Ctrl-C shows the result so far.", "Estime les probabilités sur tant d'essais, avec des intervalles à 95 %. Ctrl-C affiche le résultat en cours.")),
		entry("advise", "advise ponant rank 6 spec veteran vs 9", msg.New("Ranks each style and sacrifice that a Ponant test allows.", "Classe chaque style et chaque sacrifice que permet un test du Ponant.")),
		entry("chance", "assert chance(1d20 + 5 >= 15) >= 55%", msg.New("In an assert, compares an exact chance with a percentage: a balance test.", "Dans un assert, compare une probabilité exacte à un pourcentage : c'est un test d'équilibre.")),
		entry("help aide", "help combo", msg.New("Explains a word, or shows one of your macros.", "Explique un mot, ou montre une de vos macros.")),
		entry("vars", "vars", msg.New("Lists the variables, the macros and the house rules that were set.", "Liste les variables, les macros et les règles maison modifiées.")),
		entry("reload", "reload", msg.New("Runs the used files again, so the variables that they declare start afresh too.", "Exécute à nouveau les fichiers utilisés : les variables qu'ils déclarent sont donc réinitialisées.")),
		entry("save journal", `save "tonight.roll"`, msg.New(
			"At the prompt, writes the variables, macros and house rules as a script that use can load. To keep everything as you play, start with --journal FILE.",
			"À l'invite, écrit les variables, les macros et les règles maison dans un script que use peut charger. Pour tout garder au fil du jeu, démarrez avec --journal FICHIER.")),
		entry("quit quitter", "quit", msg.New("Ends the session, as Ctrl-D does.", "Termine la séance, comme Ctrl-D.")),
	}
}

func builtinEntries() []rules.Entry {
	return []rules.Entry{
		entry("builtins fonctions", "sum(highest(6 times 1d20, 3))", msg.New(
			"sum min max len sort highest lowest count pick join abs floor ceil round largest_set longest_run\nWhere a list is wanted, a roll stands for its kept dice.",
			"sum min max len sort highest lowest count pick join abs floor ceil round largest_set longest_run\nLà où il faut une liste, un jet vaut ses dés gardés.")),
		entry("sum", "sum(3 times 1d8 + 2)", msg.New("Adds up a list, the kept dice of a roll, or several numbers.", "Additionne une liste, les dés gardés d'un jet, ou plusieurs nombres.")),
		entry("min max", "max(1d8!, 1d6!)", msg.New("The lowest or highest item of a list, die of a roll, or of several totals.", "Le plus bas ou le plus haut élément d'une liste, dé d'un jet, ou de plusieurs totaux.")),
		entry("len", "len(3d6!)", msg.New("The number of items, kept dice, fields or characters.", "Le nombre d'éléments, de dés gardés, de champs ou de caractères.")),
		entry("sort", `sort([{name: "Ana", init: 1d20}, {name: "Bo", init: 1d20}], by: "init", desc: true)`, msg.New("Sorts a list, by a field if one is named. Equal items keep their order.", "Trie une liste, selon un champ si on en nomme un. Les éléments égaux gardent leur ordre.")),
		entry("highest lowest", "highest(5d10, 2)", msg.New("A list of the n highest or lowest items.", "La liste des n éléments les plus hauts ou les plus bas.")),
		entry("count", "count(8d6, 6)", msg.New("How many items equal a value.", "Le nombre d'éléments égaux à une valeur.")),
		entry("pick", `pick(["north", "south", "east"])`, msg.New("One item at random, by a die with a side for each.", "Un élément au hasard, par un dé qui a une face pour chacun.")),
		entry("join", `join(3d6, " + ")`, msg.New("The items as one string, with a separator.", "Les éléments en une seule chaîne, avec un séparateur.")),
		entry("abs", "abs(1d6 - 1d6)", msg.New("A number without its sign.", "Un nombre sans son signe.")),
		entry("floor ceil round / %", "ceil(3d6, 2)", msg.New("a / b rounds down, so floor(x) is x. ceil(a, b) divides and rounds up, and round(a, b) to the nearest.", "a / b arrondit vers le bas, si bien que floor(x) vaut x. ceil(a, b) divise en arrondissant vers le haut, et round(a, b) au plus proche.")),
		entry("largest_set", "largest_set(5d6)", msg.New("The most items that are equal.", "Le plus grand nombre d'éléments identiques.")),
		entry("longest_run", "longest_run(5d6)", msg.New("The most consecutive numbers.", "La longueur de la plus longue suite de nombres.")),
	}
}
