// Sets the blocks of presentation/rules_text.py, over as many pages as they need.
#import "type.typ": families

#let grey = rgb("#6b7280")
#let faint = 0.2mm + rgb("#b4b9c2")

#let span(part, is-alone) = {
  if "file" in part {
    let height = if not is-alone { 1.3em } else if part.is_drawn { 18mm } else { 70mm }
    let width = if is-alone and not part.is_drawn { 100% } else { height }
    let picture = image(part.file, width: width, height: height, fit: "contain")
    return box(baseline: if is-alone { 0% } else { 25% }, picture)
  }
  let words = text(part.text)
  if part.at("code", default: false) { words = text(font: families.code, size: 0.92em, words) }
  if part.at("bold", default: false) { words = strong(words) }
  if part.at("italic", default: false) { words = emph(words) }
  if "link" in part { link(part.link, words) } else { words }
}

#let spans(parts) = {
  let is-alone = parts.all(part => "file" in part or part.text.trim() == "")
  for part in parts { span(part, is-alone and parts.len() == 1) }
}

#let blocks(given, drawings) = for each in given {
  set text(dir: if each.at("backwards", default: false) { rtl } else { ltr })
  if each.kind == "heading" {
    heading(level: each.level, spans(each.spans))
  } else if each.kind == "paragraph" {
    par(spans(each.spans))
  } else if each.kind == "list" {
    let items = each.items.map(item => blocks(item, drawings))
    if each.start == none { list(..items) } else { enum(start: each.start, ..items) }
  } else if each.kind == "quote" {
    block(stroke: (left: faint), inset: (x: 4mm, y: 1mm), blocks(each.blocks, drawings))
  } else if each.kind == "code" {
    let code = text(font: families.code, size: 0.9em, each.text)
    block(fill: luma(96%), inset: 3mm, width: 100%, code)
  } else if each.kind == "table" {
    let (head, ..rows) = each.rows
    table(
      columns: if each.at("wide", default: false) { (auto,) + (1fr,) * (head.len() - 1) } else {
        head.len()
      },
      stroke: faint,
      inset: 2.4mm,
      fill: (_, row) => if row == 0 { luma(95%) },
      table.header(..head.map(cell => strong(spans(cell)))),
      ..rows.map(row => row.map(spans)).flatten().map(cell => [#cell]),
    )
  } else if each.kind == "drawing" {
    drawings.at(each.drawing)
  } else {
    line(length: 100%, stroke: faint)
  }
}

#let chapter(given, drawings) = {
  set text(font: families.text, size: 9.5pt, fill: rgb("#20232a"), ligatures: false)
  set par(leading: 0.7em, spacing: 1.25em)
  set list(spacing: 0.9em)
  set enum(spacing: 0.9em)
  show heading: set text(font: families.title)
  show heading: set block(above: 1.7em, below: 0.9em)
  show heading.where(level: 1): set text(size: 20pt)
  show heading.where(level: 2): set text(size: 13pt)
  let (width, height) = given.size
  let footer = context align(center, text(size: 7pt, fill: grey, counter(page).display()))
  page(
    width: width * 1mm,
    height: height * 1mm,
    margin: (x: 24mm, y: 22mm),
    footer: footer,
    blocks(given.blocks, drawings),
  )
}
