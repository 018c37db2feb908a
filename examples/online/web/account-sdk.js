// Takes the place of a publisher's login SDK. A real one comes from the publisher's own address, and checks a password.

window.accountSdk = {
  /** @returns {Promise<string>} A token, which the game's server turns into a name. */
  signIn() {
    const form = document.createElement('form');
    form.className = 'account-sdk';
    form.innerHTML = `
      <label>Your name <input name="player" required maxlength="12" pattern=".*\\S.*" autocomplete="off" /></label>
      <button>Sign in</button>`;
    document.body.append(form);
    form.player.focus();
    return new Promise((resolve) => {
      form.addEventListener('submit', (event) => {
        event.preventDefault();
        resolve(`guest:${form.player.value.trim()}`);
        form.remove();
      });
    });
  },
};
