package sample

import "strings"

var (
	services = strings.Fields("billing crm docs drive fleet hr mail maps notes ops pay repo shop store support travel vault wiki")
	verbs    = strings.Fields("get list create update delete search archive export import assign approve cancel merge publish restore sync")
	nouns    = strings.Fields(`account address alert article asset booking branch budget campaign channel comment contact contract
		coupon customer dashboard device document event folder invoice label lead meeting message order payment policy product
		project receipt refund release report review route schedule shipment task team ticket vendor webhook`)
	attributes = strings.Fields("id name key path query url type owner date region note slug")
	choices    = [][]string{{"asc", "desc"}, {"open", "closed", "all"}, {"json", "csv", "markdown"}, {"low", "normal", "high", "urgent"}}
)

// language holds sentence templates: a tool's first sentence, its later ones, and a parameter's.
type language struct{ summaries, details, parameters []string }

var english = language{
	summaries: []string{
		"Use this to {verb} a {noun} that belongs to the given {other}.",
		"Looks up the {noun} by its {other} and returns every field that the caller may read.",
		"Runs {verb} on one {noun} and reports the new state of its {other}.",
		"Finds each {noun} that matches the filters, newest {other} first.",
	},
	details: []string{
		"Call it only after the user has confirmed which {noun} they mean.",
		"Results come in pages of 50; pass the cursor from the last page to get more.",
		"It fails with \"not_found\" if the {noun} is gone or sits in another {other}.",
		"Times are in UTC and amounts are in the smallest unit of the currency.",
		"The change cannot be undone, and the owner of the {other} is told by email.",
		"Notes:\n- A {noun} without a {other} is skipped.\n- Large jobs finish in the background.",
	},
	parameters: []string{
		"The {noun} to {verb}, as shown in the {other}.",
		"Limits the result to this {noun}.",
		"Which {noun} the {other} should use from now on.",
		"Taken from an earlier {noun} response.",
		"Leave it out to keep the current {noun} of the {other} as it is.",
	},
}

var multilingual = language{
	summaries: []string{
		"指定された {other} に属する {noun} を取得し、すべての項目を返します。",
		"Находит {noun} по полю {other} и возвращает его данные.",
		"Récupère l’élément {noun} lié à {other}, du plus récent au plus ancien.",
		"🔎 查找符合条件的 {noun}，并按 {other} 的时间排序后返回。",
	},
	details: []string{
		"⚠️ Die Änderung lässt sich nicht rückgängig machen.",
		"결과는 한 번에 50개씩 반환됩니다.",
		"يجب تأكيد {noun} قبل الاستدعاء.",
		"📅 Οι ώρες δίνονται σε UTC.",
	},
	parameters: []string{
		"対象となる {noun} の識別子です。",
		"Ограничивает выбор {noun}.",
		"Déjà renvoyé dans la réponse {noun} 📦.",
		"留空则保留当前的 {noun} 设置。",
	},
}
