"""A whole game in Firefox, through Selenium, since Playwright drives only its own build of it."""

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.harness import _SETTLE, ANY_ANSWER, PATIENCE_MS

NEXT_STEPS = (
    "Livrets remis",
    "Passer la manche",
    "Toutes ont répondu",
    "Révéler",
    "Continuer",
    "Lancer le dé",
)


class Firefox:
    def __init__(self, downloads):
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        options.set_preference("network.dns.disabled", True)  # offline, but for loopback
        options.set_preference("ui.prefersReducedMotion", 1)
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        self.driver = webdriver.Firefox(options)
        self.driver.set_window_size(1366, 850)
        self.wait = WebDriverWait(self.driver, 90, 0.1, [StaleElementReferenceException]).until

    def text(self, selector):
        return self.wait(lambda driver: driver.find_element(By.CSS_SELECTOR, selector).text)

    def settle(self):
        self.driver.execute_script(f"return ({_SETTLE})({PATIENCE_MS})")

    def open(self, address):
        self.driver.get(address)
        self.text(".rd-ready .rd-body")
        self.settle()

    def press(self, *names):
        """The first of these buttons that is on screen. Returns its name."""

        def click(driver):
            for name in names:
                for found in driver.find_elements(By.XPATH, f'//button[contains(., "{name}")]'):
                    if found.is_displayed() and found.is_enabled():
                        found.click()
                        return name
            return None

        return self.wait(click)

    def play(self):
        """Returns the podium's title on the projector."""
        console = self.driver.current_window_handle
        for name in ("Commencer la partie", "Projecteur"):
            self.press(name)
            self.settle()
        (projector,) = self.wait(lambda driver: set(driver.window_handles) - {console})
        podium = None
        for _ in range(500):
            if not podium and self.driver.find_elements(By.CSS_SELECTOR, ".rd-podium"):
                self.driver.switch_to.window(projector)
                podium = self.text(".rd-podium h2")
                self.driver.switch_to.window(console)
            for answer in self.driver.find_elements(By.CSS_SELECTOR, ANY_ANSWER)[:1]:
                answer.click()
                self.settle()
            pressed = self.press(*NEXT_STEPS)
            self.settle()
            if pressed == NEXT_STEPS[0]:
                return podium
        raise AssertionError("the game did not end")
