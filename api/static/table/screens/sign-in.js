import { send, serverPage } from "../api/client.js";
import { hasAccount, isGuest, keepSession, token } from "../api/session.js";
import { h } from "../lib/dom.js";
import { go, setTitle } from "../lib/links.js";
import { field, form, submit } from "../ui/forms.js";

let origin = "#/";

/** Remember the last other screen, to go back to: it may be an invitation. */
export function noteOrigin() {
  if (!/^#\/(sign-|account)/.test(location.hash)) origin = location.hash || "#/";
}

export function signInScreen() {
  const signIn = (values) => send("POST", "tokens/", { ...values, name: "Web table" });
  return credentials("Sign in", signIn, { autocomplete: "current-password" }, [
    isGuest() &&
      h("p.quiet", "Signing in leaves your guest matches behind. A new account keeps them."),
    h("p", "New here? ", h("a", { href: "#/sign-up" }, "Create an account")),
    h("p", h("a", { href: serverPage("accounts/reset/") }, "Forgot your password?")),
  ]);
}

export function signUpScreen() {
  const signUp = async (values) =>
    isGuest()
      ? { token: token(), player: await send("POST", "me/upgrade/", values) }
      : send("POST", "players/", values);
  const password = {
    autocomplete: "new-password",
    help: "At least 8 characters, and not a common one.",
  };
  return credentials("Create an account", signUp, password, [
    h(
      "p.quiet",
      `An account gets you a name and a rating.${isGuest() ? " Your matches come with you." : ""}`,
    ),
    h("p", "Have one already? ", h("a", { href: "#/sign-in" }, "Sign in")),
  ]);
}

function credentials(title, request, password, notes) {
  if (hasAccount()) return location.replace("#/account");
  const enter = async (values) => {
    keepSession(await request(values));
    go(origin);
  };
  setTitle(title);
  return h(
    "section.card.narrow.stack",
    h("h1", title),
    form(
      enter,
      field("Username", {
        name: "username",
        required: true,
        autocomplete: "username",
        autocapitalize: "none",
        spellcheck: "false",
      }),
      field("Password", { name: "password", type: "password", required: true, ...password }),
      submit(title),
    ),
    notes,
  );
}
