import { expect, it } from "vitest";
import { findCredentials, keepsCredentials } from "../../../core/formats/text/credentials.ts";

/** Keys are put together here, so that no scanner takes this file for a leak. */
const filler = (length: number) => "a1B2c3D4e5F6g7H8".repeat(8).slice(0, length);

function found(text: string) {
  return findCredentials(text)
    .map(({ start, end }) => text.slice(start, end))
    .join("\n");
}

// The credential is between « and ».
it.each([
  "btw the router password is «Vq7-plum-otter-93»",
  "The wifi password is «sunshine».",
  "wifi password: «sunshine»",
  "my password's «hunter2»",
  "Password for the NAS is now «tr0ub4dor&3»",
  "the password to the shed camera is «marmalade» by the way",
  "I changed the bank password to «Gl4cier!pond» today",
  "The passphrase is «correct horse battery staple»",
  'The password is "«open sesame»"',
  "the password is =«plover»=",
  "The password for db.example.org is «swordfish»",
  "The wifi password at Anna's is '«the quick fox»'",
  "Tom's password, which he gave me yesterday, is «walnut»",
  "the wifi password has changed to «marmalade»",
  "username ann password «swordfish»",
  "curl -u ann:«S3cretPw» https://example.org",
  "mysql -u root -p«S3cretPw» shop",
  "netflix pw «hunter2»",
  "pwd=«s3cr3tpw»",
  "user: ann pass: «k8Jq2mm0xZ»",
  "«Xk29-lemon» is the password for the printer",
  "Guest wifi password «83920174»",
  "The password is\n«Vq7-plum»",
  "Library login: ann / «Moth77river»",
  "PGPASSWORD=«letmein» psql",
  "export DB_PASSWORD='«s0mething»'",
  '{"password": "«plover»"}',
  '{"apiKey": "«9f8e7d6c5b4a39281706»"}',
  "the shop uses API_KEY=«Zx81example0not0real0Kq55example»",
  "The API key for the weather service is «4f9a2c7e1b8d4e6fa0c3»",
  "client_secret: «GOCx9d8s7f6g5h»",
  "token: «3b241101-e2bb-4255-8caf-4136c566a962»",
  "Authorization: Bearer «9aKd83jfLq02mzP1xx7T»",
  "https://example.org/feed?user=ann&token=«8f3kd92mzq7h1x»",
  "https://example.org/feed?token=«8f3kd92mzq7h1x»&page=2",
  "redis://default:«wh4tever»@cache.example.org:6379",
  "Card PIN is «4821»",
  "my pin for the visa card: «4821»",
  "The door code is «1984»",
  "the code for the garage is «5521#»",
  "Bike lock combination is «31-07-22»",
  "Heslo na wifi je «jahoda»",
  "Das Routerpasswort lautet «Sonnenblume»",
  "Le mot de passe est «tournesol»",
  "La contraseña del wifi es «girasol»",
  "Пароль: «ромашка»",
  "无线密码是«abc12345»",
  "Seed phrase: «ripple lunar canyon velvet orbit maple tiger frost»",
  "* Router\n:PROPERTIES:\n:PASSWORD: «plover»\n:END:\n",
  "* Wifi password\n:PROPERTIES:\n:ID: 3b241101-e2bb-4255-8caf-4136c566a962\n:END:\n\n«sunflower»\n",
  "* Passwords\n- bank: «marmalade»\n",
  "* Passwords\n** Shop\n- The one since May is «Moth77river» [[id:1][source]]\n* Other\n",
  "## Logins\n\nrouter admin «Moth77river»\n",
  "Router password:\n«Moth77river»",
  "| Site | Password |\n|---+---|\n| bank | «marmalade» |\n",
  "| Site | Password |\r\n|---+---|\r\n| bank | «marmalade» |\r\n",
  "| password | «abc12345» |",
  `deploy with «ghp_${filler(36)}»`,
  `«sk_live_${filler(24)}»`,
  `«AKIA${"Q3EGRV7T".repeat(2)}»`,
  `«glpat-${filler(20)}»`,
  `«AIza${filler(35)}»`,
  `«eyJ${filler(17)}.eyJ${filler(30)}.${filler(43)}»`,
  `«hf_${"aBcDeFgHiJ".repeat(4).slice(0, 34)}»`,
  `-----BEGIN OPENSSH ${"PRIVATE"} KEY-----\n«${filler(70)}»\n`,
])("finds the credential in %j", (marked) => {
  expect(found(marked.replace(/[«»]/g, ""))).toContain(/«(.*)»/s.exec(marked)![1]);
});

it.each([
  "Change the router password",
  "TODO Reset my password for the bank",
  "The password is in 1Password.",
  "The password is stored in the safe.",
  "The password is on the back of the router",
  "A good password is long and easy to remember.",
  "My password was wrong, and the password is required.",
  "Password reset is broken since 2026-04-13",
  "Passwords are hashed with SHA-256 or argon2id.",
  "Send the password to Tom",
  "password: ********",
  "API_KEY=$SHOP_KEY",
  "api_key = os.environ['KEY']",
  "token: <your token>",
  "The key is patience.",
  "The key to good bread is time, and the secret is steam.",
  "Each token is about 4 characters",
  "Bind the key C-c C-x in emacs29",
  "Pin the version to 1.2.3",
  "A pin is 30 mm long",
  "The compass is 20cm wide, and the monkey is abc12345678",
  "Login page: https://example.org/a1b2c3d4",
  "The fix is in commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
  "* Passwords\n:PROPERTIES:\n:ID: 3b241101-e2bb-4255-8caf-4136c566a962\n:END:\n- Use a manager. [[id:a1b2c3d4e5][source]]\n* Cars\n- The van is AB12CDE34\n",
  "-----BEGIN PGP MESSAGE-----\n\nhQEMA1b2c3d4e5f6g7h8i9j0AQf9\n-----END PGP MESSAGE-----",
])("finds none in %j", (text) => {
  expect(found(text)).toBe("");
});

it.each([
  ["btw the gate code is actually 4471 lol", "The gate code is 4471.", true],
  ["btw the password is Vq7-plum", "The password is Vq7-plum.", true],
  ["heslo je kocicka", "Heslo je kočička.", false],
  ["the router password is Vq7-plum", "The router takes Vq7-plum.", false],
])("tells whether %j keeps its credential as %j", (text, reworded, kept) => {
  expect(keepsCredentials(text, reworded)).toBe(kept);
});

it("reads a long run of labels without stalling", () => {
  for (const piece of ["password ", "* Passwords\n", "| password |\n", "pin:", "://a:", "eyJ", "password:\n"])
    expect(() => findCredentials(piece.repeat(300_000 / piece.length))).not.toThrow();
});
