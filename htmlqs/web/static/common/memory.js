// What this tab remembers across a reload, and after a visit to another site.

export const recall = (key, otherwise) => JSON.parse(sessionStorage.getItem(key)) ?? otherwise;

export const remember = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));
