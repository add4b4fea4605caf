// The one way in which text is set, for measuring and for drawing.
#let family(given) = if type(given) == str { given } else if given.has_latin { given.name } else {
  (name: given.name, covers: regex("[^\\x00-\\x7f]"))
}
#let families = json("families.json").pairs().map(((use, all)) => (use, all.map(family))).to-dict()

#let styled(job, words, size) = {
  set par(leading: 0.55em, linebreaks: "simple")
  set text(
    font: if job.style == "title" { families.title } else { families.text },
    size: size * 1pt,
    weight: if job.style in ("bold", "title") { "bold" } else { "regular" },
    style: if job.style == "italic" { "italic" } else { "normal" },
    dir: if job.backwards { rtl } else { ltr },
    // A ligature would hide its letters from a search.
    ligatures: false,
    overhang: false,
  )
  par(words)
}
