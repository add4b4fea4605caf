// Finds for each text the largest type at which it fits its box.
#import "type.typ": styled

// These scripts break between letters, or by a dictionary.
#let between-words = regex(
  "[\\s\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Hangul}\\p{Thai}\\p{Lao}\\p{Khmer}\\p{Myanmar}]+",
)

// The largest number from `low` to `high` that is good, if `low` is.
#let largest(low, high, near, is-good) = {
  while high - low > near {
    let middle = (low + high) / 2
    if is-good(middle) { low = middle } else { high = middle }
  }
  low
}

#let fitted(job) = {
  let (width, height) = (job.width * 1mm, job.height * 1mm)
  let width-of(word, size) = measure(styled(job, word, size)).width
  let fits(words, size) = measure(styled(job, words, size), width: width).height <= height
  let words = job.text
  let widest = calc.max(1pt, ..words.split(between-words).dedup().map(w => width-of(w, job.size)))
  let size = job.size * calc.min(1, 0.99 * width / widest)
  if size < job.least {
    // A word is wider than the box at any size, so it may break anywhere.
    size = job.size
    words = words.replace(regex("\\S+"), found => {
      let is-wide = width-of(found.text, job.least) > 0.99 * width
      if is-wide { found.text.clusters().join("\u{200b}") } else { found.text }
    })
    let whole = words.split(between-words).filter(w => "\u{200b}" not in w)
    size *= calc.min(1, 0.99 * width / calc.max(1pt, ..whole.map(w => width-of(w, size))))
  }
  if fits(words, size) { return (words, size, false) }
  if fits(words, job.least) {
    return (words, largest(job.least, size, 0.2, size => fits(words, size)), false)
  }
  let letters = words.clusters()
  let first(count) = letters.slice(0, int(count)).join() + "…"
  (first(largest(0, letters.len(), 1, n => fits(first(n), job.least))), job.least, true)
}

#context [#metadata(json("fit.json").map(fitted)) <fitted>]
