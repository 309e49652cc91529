export const matchLink = (id) => `#/match/${encodeURIComponent(id)}`;
export const reviewLink = (id) => `#/review/${encodeURIComponent(id)}`;
export const playerLink = (name) => `#/player/${encodeURIComponent(name)}`;

export function go(link) {
  if (location.hash === link) dispatchEvent(new Event("hashchange"));
  else location.hash = link;
}

export function setTitle(title) {
  document.title = title ? `${title} · Sushi Roll` : "Sushi Roll";
}
