"""The main paths in Firefox, with a guest who comes by another address than the host."""

from web.firefox import Firefox
from web.serving import Server

ADDRESS = "127.0.0.2"
PICK = """(() => {{
  const field = document.querySelector('[aria-label="Who sits at P2"]');
  field.selectedIndex = [...field.options].findIndex(option => option.text === "{}");
  return field.dispatchEvent(new Event("change"));
}})()"""


def move(window, made):
    window.until(f"document.body.dataset.at === '{made}' && document.body.dataset.asked === 'true'")
    window.click("#felt .can")
    window.until(f"document.body.dataset.at > {made}")


def test_an_invitation_a_game_a_crash_a_review_and_a_rematch(tmp_path, firefox_program):
    (tmp_path / "profile").mkdir()
    served = ("tic-tac-toe", "goofspiel", "--allow-host", "table.test")
    with (
        Server(tmp_path, *served, host=ADDRESS) as server,
        Firefox(firefox_program, tmp_path / "profile", ADDRESS) as firefox,
    ):
        # Under a name, as on a home network, a page has no secure context.
        host = firefox.open(f"http://table.test:{server.port}/")
        host.click('[data-game="tic-tac-toe"]')
        host.until(PICK.format("A guest"))
        host.type('[aria-label="Name of P1"]', "Ann")
        host.click("button", "Open the table")
        host.until("document.querySelector('img.code').complete")
        invitation = host.value("document.querySelector('[aria-label=Invitation]').value")
        assert invitation.startswith(f"http://table.test:{server.port}/i/")

        guest = firefox.open(invitation.replace("table.test", ADDRESS), 390, 844)
        guest.sees("#name")
        guest.type("#name", "Ben")
        guest.click("button", "Sit here")
        host.sees('[data-seat="1"]', "Ben")
        for made in range(2):
            move((host, guest)[made], made)
        guest.click('[aria-label="Take back"]')
        host.click("button", "Allow it")
        guest.sees("#notices *", "Ben took back 1 move")

        server.kill()
        guest.sees("#notices *", "The connection is down")
        server.start()
        for made in range(1, 7):
            move((host, guest)[made % 2], made)
        guest.sees("#result *", "Ann wins")
        guest.click('[aria-label="Previous move"]')
        guest.sees("#step", "Move 6 of 7")

        host.click("button", "Play again")
        guest.sees("#notices *", "Ann wants to play again")
        guest.click("button", "Play again")
        move(host, 0)
        guest.until("document.body.dataset.at === '1'")

        table = server.table("goofspiel", [{"kind": "human", "sits": "here"}] * 2)
        guest.go(f"{server.address}/t/{table['links'][0]}")
        guest.click("button", "I am P1")
        move(guest, 0)
        guest.sees("#cover h2", "Pass the screen to P2")
        assert [text for text in firefox.complaints if "ws://" not in text] == []
