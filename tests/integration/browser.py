import atexit
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


def chromium() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    # Its sandbox refuses to start as root, which CI is.
    for argument in ("--headless=new", "--no-sandbox", "--window-size=1400,900"):
        options.add_argument(argument)
    browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    atexit.register(browser.quit)
    return browser
