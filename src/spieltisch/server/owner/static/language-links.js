// A link to another language keeps the key after the #, and the rest of the query.

for (const link of document.querySelectorAll("a[hreflang]")) {
  const address = new URL(location.href);
  address.searchParams.set("lang", link.hreflang);
  link.href = address;
}
