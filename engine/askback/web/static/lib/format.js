export const number = (count) => count.toLocaleString("en-US");
export const counted = (count, noun, plural = `${noun}s`) =>
  `${number(count)} ${count === 1 ? noun : plural}`;
export const shortened = (text, most) =>
  text.length > most
    ? `${[...text]
        .slice(0, most - 1)
        .join("")
        .trimEnd()}…`
    : text;
/** A message may begin with the user's query, which keeps its case. */
export const sentence = (text) =>
  text.replace(/^(?!askback|(?!the ).* (has no documents|lacks ))[a-z](?=[a-z]* )/, (first) =>
    first.toUpperCase(),
  );

/** Only all is 100%, and only none 0%. */
export function percent(share) {
  const whole = Math.round(100 * share);
  return whole === 100 && share < 1 ? ">99%" : whole === 0 && share > 0 ? "<1%" : `${whole}%`;
}
